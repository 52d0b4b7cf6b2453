"""Checks on a text as it is typed. They warn and offer a fix, and never change it."""

from collections.abc import Iterator
from itertools import islice

from corpus.script.checks import (
    consistency,
    invisibles,
    letters,
    punctuation,
    rules,
    scheme,
    scripts,
    source,
)
from corpus.script.checks.base import Check, Context, Fault, Finding
from corpus.script.spelling import Spelling

__all__ = ["CHECKS", "Check", "Context", "Finding", "check_text"]

# The orthography's own rules come first, since they can say why.
CHECKS = (
    rules.REPLACEMENT,
    scheme.LETTERS,
    scheme.HYPHEN,
    scheme.APOSTROPHE,
    scheme.QAF,
    letters.ALPHABET,
    scripts.MIXED_SCRIPTS,
    invisibles.INVISIBLE_CHARACTER,
    consistency.RESPELLED,
    punctuation.MISPLACED,
    punctuation.FINAL,
    source.NUMBERS,
    source.COPY,
    source.LENGTH,
    scheme.SKELETON,
)
# For each check, so that a run of one fault does not hide the others.
MOST_FINDINGS = 8
NO_CONTEXT = Context()


def check_text(text: str, spelling: Spelling, context: Context = NO_CONTEXT) -> list[Finding]:
    """What may be wrong with the text, in order of place."""
    if not text.strip():
        return []
    findings = []
    flagged: set[int] = set()
    for check in CHECKS:
        faults = check.find(text, spelling, context)
        if check.on_characters:
            faults = _not_flagged_yet(faults, flagged)
        findings += [_finding(check, fault, text) for fault in islice(faults, MOST_FINDINGS)]
    return sorted(findings, key=lambda finding: (finding.start, finding.end))


def _not_flagged_yet(faults: Iterator[Fault], flagged: set[int]) -> Iterator[Fault]:
    for fault in faults:
        places = range(fault.start, fault.end)
        if flagged.isdisjoint(places):
            flagged.update(places)
            yield fault


def _finding(check: Check, fault: Fault, text: str) -> Finding:
    start, end = fault.over or (fault.start, fault.end)
    fixed = None if fault.put is None else text[:start] + fault.put + text[end:]
    return Finding(check.id, fault.start, fault.end, fault.message, fault.params, fixed)
