from django.urls import path

from annotation.audio import serving, views

urlpatterns = [
    path("audio/<int:recording_id>.mp3", serving.ClipView.as_view(), name="clip"),
    path("recordings/<int:recording_id>/original", serving.OriginalView.as_view(), name="original"),
    path("annotate/<int:campaign_id>/voice-notes/", views.voice_notes, name="voice-notes"),
    path(
        "annotate/<int:campaign_id>/voice-notes/<uuid:job_id>/",
        views.voice_notes_result,
        name="voice-notes-result",
    ),
]
