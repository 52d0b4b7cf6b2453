from django.urls import path

from annotation.paper import views

urlpatterns = [
    path("", views.paper, name="paper"),
    path("tables/<slug:name>.<slug:ending>", views.table_file, name="paper-table"),
    path("charts/alpha.svg", views.forest_file, name="paper-forest"),
    path("charts/kappa-<slug:code>.svg", views.heat_map_file, name="paper-heat-map"),
]
