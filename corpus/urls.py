from django.urls import path

from corpus import admin, views

urlpatterns = [
    path("varieties/", views.catalogue, name="catalogue"),
    path("admin/", admin.site.urls),
]
