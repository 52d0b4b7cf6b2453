from django.urls import path

from annotation.spreadsheets import views

urlpatterns = [path("annotate/<int:campaign_id>/sheet/", views.spreadsheet, name="spreadsheet")]
