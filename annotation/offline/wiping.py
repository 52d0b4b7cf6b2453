"""The server's half of “wipe this device”.

A script cannot remove the session's cookie, and the network may be down at that moment. So the
page leaves a cookie, and the first request that carries it ends the session.
"""

from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from aparsin.web.middleware import Handler

WIPED_COOKIE = "wiped"


def _wipe(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    response = redirect("account_login")
    response["Clear-Site-Data"] = '"cache", "storage"'
    for name in (WIPED_COOKIE, "csrftoken", "django_language", "messages"):
        response.delete_cookie(name)
    return response


# With scripts off, the button posts here.
wipe = login_not_required(require_POST(_wipe))


def finish_wiping(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        return _wipe(request) if WIPED_COOKIE in request.COOKIES else get_response(request)

    return middleware
