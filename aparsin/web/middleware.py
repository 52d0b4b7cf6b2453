from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django_htmx.http import HttpResponseClientRedirect

Handler = Callable[[HttpRequest], HttpResponseBase]
COMPRESSED_TYPES = ("text/html", "text/css", "text/javascript", "application/json", "image/svg")


class CompressText(GZipMiddleware):
    """Pages, scripts and JSON only: downloads keep their length and their byte ranges."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> Any:
        is_text = response.get("Content-Type", "").startswith(COMPRESSED_TYPES)
        is_download = response.get("Content-Disposition", "").startswith("attachment")
        if is_text and not is_download and response.status_code != 206:
            return super().process_response(request, response)
        return response


class SignInRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        page = request.headers.get("HX-Current-URL")
        if page is None:
            return super().handle_no_permission(request, view_func)
        # htmx would follow a redirect and swap the sign-in page into a fragment.
        return HttpResponseClientRedirect(redirect_to_login(urlsplit(page).path).url)


def keep_out_of_caches(get_response: Handler) -> Handler:
    """Phones are shared: the back button must not show the last person's pages."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def refuse_nul(get_response: Handler) -> Handler:
    """PostgreSQL cannot even look up a string that holds U+0000."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise BadRequest("The address holds a NUL character.")
        return get_response(request)

    return middleware
