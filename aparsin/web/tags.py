"""Template tags and filters that every page has."""

import re
from datetime import datetime
from functools import cache
from typing import Any

from django import template
from django.conf import settings
from django.template.defaultfilters import floatformat
from django.utils import dateformat, translation
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from aparsin.web.static import static_content

register = template.Library()
PERSIAN_DIGITS = str.maketrans("0123456789.,", "۰۱۲۳۴۵۶۷۸۹٫٬")


@register.filter
def number(value: float | None, places: int = 0) -> str:
    """A figure in the digits of the interface language; a dash where it is undefined."""
    if value is None:
        return "–"
    with translation.override("en"):
        figure = str(floatformat(value, f"{places}g")).replace("-", "\u200e−")
    return figure.translate(PERSIAN_DIGITS) if translation.get_language() == "fa" else figure


@register.filter
def percent(share: float | None, places: int = 0) -> str:
    if share is None:
        return "–"
    return number(100 * share, places) + ("٪" if translation.get_language() == "fa" else "%")


@register.filter
def day(moment: datetime | None) -> str:
    if moment is None:
        return "–"
    written = dateformat.format(moment, "j F Y")
    return written.translate(PERSIAN_DIGITS) if translation.get_language() == "fa" else written


@register.filter
def clock(moment: datetime) -> str:
    written = dateformat.format(moment, "H:i:s")
    return written.translate(PERSIAN_DIGITS) if translation.get_language() == "fa" else written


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
