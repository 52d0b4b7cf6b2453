"""A clip answers to a session and to a token alike, so that programs can fetch it too."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation.audio.clips import PLAYABLE, may_hear
from aparsin.web.api import caller
from corpus.audio.ranges import ranged_response
from corpus.audio.storing import read_stored
from corpus.models import Recording


class ClipView(APIView):
    schema = None

    def get(self, request: Request, recording_id: int) -> HttpResponse:
        playable = Recording.objects.filter(standing__in=PLAYABLE).select_related("text")
        recording = playable.filter(id=recording_id).first()
        if not recording or not may_hear(caller(request), recording):
            raise Http404
        return ranged_response(request, read_stored(recording.playable), "audio/mpeg")


class OriginalView(APIView):
    """For its speaker alone: its metadata may name a phone, a place or a person."""

    schema = None

    def get(self, request: Request, recording_id: int) -> HttpResponse:
        recording = get_object_or_404(caller(request).recordings, id=recording_id)
        content = read_stored(recording.original)
        response = ranged_response(request, content, "application/octet-stream")
        name = f"recording-{recording.id}.{recording.container or 'bin'}"
        response["Content-Disposition"] = str(content_disposition_header(True, name))
        return response
