from django.urls import include, path

from annotation.writing.views import contributing, editor, own

in_campaign = [
    path("items/<int:item_id>/check/", editor.check, name="check"),
    path("items/<int:item_id>/similar/", editor.similar, name="similar"),
    path("dictionary/", own.add_word, name="add-word"),
]
in_project = [
    path("dictionary/", own.dictionary, name="dictionary"),
    path("contribute/", contributing.choose_variety, name="contribute"),
    path("contribute/<slug:code>/", contributing.add_sentences, name="contribute-in"),
    path("contribute/<slug:code>/check/", contributing.check_sentences, name="check-contribution"),
]

urlpatterns = [
    path("feedback/", own.feedback, name="feedback"),
    path("annotate/<int:campaign_id>/", include(in_campaign)),
    path("projects/<slug:slug>/", include(in_project)),
]
