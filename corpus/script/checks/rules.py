"""The orthography's replacement rules."""

from collections.abc import Iterator
from heapq import merge

from corpus.script.checks.base import Check, Context, Fault, gettext_noop, named
from corpus.script.spelling import Replacement, Spelling

REPLACE = gettext_noop("This orthography writes %(right)s, not %(wrong)s.")
REPLACE_BECAUSE = gettext_noop("This orthography writes %(right)s, not %(wrong)s. %(why)s")
REMOVE = gettext_noop("This orthography leaves out %(wrong)s.")
REMOVE_BECAUSE = gettext_noop("This orthography leaves out %(wrong)s. %(why)s")


def broken_rules(text: str, spelling: Spelling, context: Context) -> Iterator[Fault]:
    found = (
        _breaches(text, form)
        for rule in spelling.replacements
        for form in _with_capital(rule)
        if form.wrong and form.wrong in text
    )
    # Where two rules start at one place, the longer is the more particular.
    return merge(*found, key=lambda fault: (fault.start, -fault.end))


def _with_capital(rule: Replacement) -> Iterator[Replacement]:
    yield rule
    wrong, right = (side[:1].upper() + side[1:] for side in (rule.wrong, rule.right))
    if wrong != rule.wrong:
        yield Replacement(wrong, right, rule.why)


def _breaches(text: str, rule: Replacement) -> Iterator[Fault]:
    wrong, right = rule.wrong, rule.right
    params = {"wrong": named(wrong)}
    message = REMOVE_BECAUSE if rule.why else REMOVE
    if right:
        params["right"] = named(right)
        message = REPLACE_BECAUSE if rule.why else REPLACE
    if rule.why:
        params["why"] = rule.why
    right_forms = {right, right[:1].upper() + right[1:]}
    inside = [(form, at) for form in right_forms for at in _places(form, wrong)]
    for start in _places(text, wrong):
        if not any(start >= at and text.startswith(form, start - at) for form, at in inside):
            yield Fault(start, start + len(wrong), message, params, put=right)


def _places(text: str, part: str) -> Iterator[int]:
    at = text.find(part)
    while at >= 0:
        yield at
        at = text.find(part, at + 1)


REPLACEMENT = Check("replacement", gettext_noop("Spelling rule"), broken_rules, on_characters=True)
