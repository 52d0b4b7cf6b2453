from django.urls import path

from annotation.agreement import views

urlpatterns = [path("", views.dashboard, name="agreement")]
