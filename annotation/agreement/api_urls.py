from django.urls import path

from annotation.agreement.api import ReportView

urlpatterns = [path("report/", ReportView.as_view(), name="api-report")]
