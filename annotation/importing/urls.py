from django.urls import path

from annotation.importing import views

urlpatterns = [
    path("", views.upload_page, name="import"),
    path("<int:import_id>/", views.run_page, name="import-run"),
]
