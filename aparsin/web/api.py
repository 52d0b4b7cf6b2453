"""What all API views share."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from rest_framework import exceptions, serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import exception_handler

from aparsin.accounts.models import User
from aparsin.errors import Refusal


class ProblemSerializer(serializers.Serializer):
    detail = serializers.CharField()


class AnyAcceptHeader(DefaultContentNegotiation):
    """Answer a client that asks for a file's own type, instead of refusing it with 406."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        try:
            return super().select_renderer(request, renderers, format_suffix)
        except exceptions.NotAcceptable:
            first = next(iter(renderers))
            return first, first.media_type


def answer_refusals(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        return Response({"detail": str(error)}, status=400)
    if isinstance(error, RequestDataTooBig):
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        return Response({"detail": f"A request may hold {limit} bytes. Send it in parts."}, 413)
    if isinstance(error, RecursionError):
        return Response({"detail": "The JSON is nested too deeply."}, status=400)
    return exception_handler(error, context)


def caller(request: Request) -> User:
    assert isinstance(request.user, User)
    return request.user
