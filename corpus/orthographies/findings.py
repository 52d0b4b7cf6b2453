"""Showing what a check found."""

from dataclasses import dataclass

from django.utils.translation import gettext

from corpus.script.checks import Finding

# How many characters an excerpt has, at most, on either side of a finding and within it.
AROUND = 40
WITHIN = 240


def describe(finding: Finding) -> str:
    return gettext(finding.message) % finding.params


@dataclass(frozen=True)
class Excerpt:
    before: str
    marked: str
    after: str


def excerpt_of(text: str, finding: Finding) -> Excerpt:
    """Cut between words where there are any, so that letters keep their shapes."""
    before, after = text[: finding.start], text[finding.end :]
    marked = text[finding.start : finding.end]
    if len(before) > AROUND:
        before = "… " + before[-AROUND:].split(" ", 1)[-1]
    if len(marked) > WITHIN:
        return Excerpt(before, marked[:WITHIN].rsplit(" ", 1)[0], " …")
    if len(after) > AROUND:
        after = after[:AROUND].rsplit(" ", 1)[0] + " …"
    return Excerpt(before, marked, after)
