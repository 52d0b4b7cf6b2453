from django.urls import path

from annotation.overview import views

urlpatterns = [
    path("overview/", views.overview, name="overview"),
    path("overview/map.svg", views.picture, {"name": "map"}, name="map-picture"),
    path("overview/matrix.svg", views.picture, {"name": "matrix"}, name="matrix-picture"),
    path("contributions/", views.contributions, name="contributions"),
    path("contributions.<slug:ending>", views.contributions_file, name="contributions-file"),
]
