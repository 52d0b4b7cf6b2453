from django.urls import path

from annotation.releases import views

urlpatterns = [
    path("", views.release_list, name="releases"),
    path("<str:name>/", views.release_page, name="release"),
    path("<str:name>/zip/", views.release_zip, name="release-zip"),
    path("<str:name>/files/<path:path>", views.release_file, name="release-file"),
]
