from django.urls import path

from annotation.browsing import views

urlpatterns = [
    path("texts/", views.texts, name="texts"),
    path("texts/selection/", views.act_on_selection, name="text-selection"),
    path("samples/<path:key>/", views.sample_page, name="sample"),
]
