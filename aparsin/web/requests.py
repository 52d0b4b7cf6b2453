from typing import TYPE_CHECKING

from django.conf import settings
from django.http import HttpRequest

if TYPE_CHECKING:
    from aparsin.accounts.models import User


class SignedInRequest(HttpRequest):
    """What a view gets once the middleware has turned strangers away."""

    user: "User"


def public_address(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
