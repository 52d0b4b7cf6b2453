"""Template tags and filters that every page has."""

import re
from datetime import datetime
from functools import cache
from typing import Any

import jdatetime
from django import template
from django.conf import settings
from django.core.exceptions import ValidationError
from django.template.defaultfilters import floatformat
from django.utils import dateformat, translation
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from aparsin.web.static import static_content

register = template.Library()

# How a language writes figures, where that differs from English.
DIGITS = {"fa": str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")}
SIGNS = {"fa": str.maketrans(".,%", "٫٬٪")}
# Errors of Django's own whose only digits are counts and limits, never what someone typed.
COUNTING_ERRORS = {"min_value", "max_value", "min_length", "max_length"}


def _written(text: str, tables: dict[str, dict[int, int]]) -> str:
    table = tables.get(translation.get_language())
    return text.translate(table) if table else text


@register.filter
def digits(value: object) -> str:
    """In the digits of the interface language, and otherwise as it is."""
    return _written(str(value), DIGITS)


@register.filter
def number(value: float | None, places: int = 0) -> str:
    """A figure as the interface language writes it; a dash where it is undefined."""
    if value is None:
        return "–"
    with translation.override("en"):
        figure = str(floatformat(value, f"{places}g")).replace("-", "\u200e−")
    return digits(_written(figure, SIGNS))


@register.filter
def percent(share: float | None, places: int = 0) -> str:
    if share is None:
        return "–"
    return number(100 * share, places) + _written("%", SIGNS)


@register.filter
def day(moment: datetime | None) -> str:
    if moment is None:
        return "–"
    if translation.get_language() != "fa":
        return digits(dateformat.format(moment, "j F Y"))
    solar = jdatetime.date.fromgregorian(date=moment)
    return digits(f"{solar.day} {solar.j_months_fa[solar.month - 1]} {solar.year}")


@register.filter
def clock(moment: datetime) -> str:
    return digits(dateformat.format(moment, "H:i:s"))


@register.filter
def error_message(error: ValidationError) -> str:
    [message] = error.messages
    return digits(message) if error.code in COUNTING_ERRORS else message


@register.simple_tag(takes_context=True)
def address_to_reload(context: dict[str, Any]) -> str:
    """Where this page can be fetched again. The reply to a form has only the form's address."""
    request = context.get("request")
    if request is None:
        return ""  # the server's error page; the language view then goes by the referrer
    if request.method == "POST":
        return request.headers.get("Referer", "/")
    return request.get_full_path()


@cache
def _stylesheet(name: str) -> str:
    css = re.sub(r"/\*.*?\*/", "", static_content(name).decode(), flags=re.S)
    return re.sub(r"\n\s*", "", css)


@register.simple_tag(takes_context=True)
def inline_css(context: dict[str, Any], *names: str) -> SafeString:
    """Stylesheets inside the page, for pages that must show after one round trip."""
    css = mark_safe("".join(map(_stylesheet, names)))
    return format_html('<style nonce="{}">{}</style>', str(context["request"].csp_nonce), css)


@register.simple_tag
def server_sends_mail() -> bool:
    return settings.SENDS_MAIL
