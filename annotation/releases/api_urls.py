from django.urls import path

from annotation.releases import api

urlpatterns = [
    path("", api.ReleasesView.as_view(), name="api-releases"),
    path("<str:name>/", api.ReleaseView.as_view(), name="api-release"),
    path("<str:name>/zip/", api.ReleaseZipView.as_view(), name="api-release-zip"),
    path("<str:name>/files/<path:path>", api.ReleaseFileView.as_view(), name="api-release-file"),
]
