import logging
from io import StringIO

import pytest
from django.core.management import call_command
from django.template.loader import render_to_string
from django.test import Client
from django.urls import get_resolver
from django.utils import translation

from aparsin.web.logs import HideSecretPaths
from aparsin.web.tags import number, percent


def routes(patterns, prefix=""):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def test_openapi_is_valid_and_describes_every_route(db):
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=StringIO())
    described = Client().get("/api/v1/schema/?format=json").json()["paths"]
    served = [r for r in routes(get_resolver().url_patterns) if r.startswith("api/v1/")]
    assert len(described) == len(set(served) - {"api/v1/schema/", "api/v1/docs/"})


def test_pages_forbid_other_hosts_and_caching(db):
    reply = Client().get("/accounts/login/")
    assert "default-src 'self'" in reply["Content-Security-Policy"]
    assert reply["Cache-Control"].count("no-store")


@pytest.mark.parametrize("address", ["/join/a%00b/", "/accounts/login/?next=%00"])
def test_a_nul_in_an_address_is_a_bad_request(db, address):
    assert Client().get(address).status_code == 400


def test_the_error_page_needs_no_request():
    assert "stay on this device" in render_to_string("500.html")


def test_logs_do_not_hold_invite_links():
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": ("/join/abc123/",)})
    HideSecretPaths().filter(record)
    assert record.getMessage() == "Internal Server Error: /join/…/"


def test_figures_follow_the_interface_language():
    assert (number(1234), number(0.5, 3), percent(0.253, 1)) == ("1,234", "0.500", "25.3%")
    with translation.override("fa"):
        assert (number(1234), number(0.5, 3), percent(0.253, 1)) == ("۱٬۲۳۴", "۰٫۵۰۰", "۲۵٫۳٪")
