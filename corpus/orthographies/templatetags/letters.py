"""Filters that make single letters, and what checks say of them, plain to see."""

import unicodedata

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import pgettext

from corpus.orthographies.findings import describe, excerpt_of
from corpus.orthographies.notation import name_of
from corpus.script.invisible import ZWNJ

register = template.Library()
register.filter(describe)
register.filter(excerpt_of)


def _naming(text: str, *, but: str) -> SafeString:
    everyday_names = {ZWNJ: pgettext("the half-space", "ZWNJ")}
    return mark_safe(
        "".join(
            format_html('<bdi class="badge named">{}</bdi>', everyday_names.get(character, name))
            if character not in but and (name := name_of(character))
            else escape(character)
            for character in text
        )
    )


@register.filter
def letters(text: str) -> SafeString:
    """A key or one side of a rule. A mark that has no letter sits on a dotted circle."""
    bare_mark = text and unicodedata.category(text[0]) == "Mn" and not name_of(text[0])
    return _naming("◌" + text if bare_mark else text, but="")


@register.filter
def marked_words(text: str) -> SafeString:
    return _naming(text, but=" \n" if text.strip() else "")


@register.filter
def running_words(text: str) -> SafeString:
    """Around a mark, where a half-space is ordinary spelling."""
    return _naming(text, but=" \n" + ZWNJ)
