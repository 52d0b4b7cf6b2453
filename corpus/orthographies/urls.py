from django.urls import path

from corpus.orthographies.views import editor, reading, report

urlpatterns = [
    path("", reading.orthography_list, name="orthographies"),
    path("new/", editor.new_orthography, name="new-orthography"),
    path("check/", report.check_report, name="check-texts"),
    path("<int:orthography_id>/", reading.orthography_page, name="orthography"),
    path("<int:orthography_id>/v<int:number>/", reading.version_page, name="orthography-version"),
    path("<int:orthography_id>/edit/", editor.edit, name="edit-orthography"),
    path("<int:orthography_id>/preview/", editor.preview, name="preview-orthography"),
]
