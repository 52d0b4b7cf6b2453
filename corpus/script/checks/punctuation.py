"""The mark that ends a sentence."""

import re
from collections.abc import Iterator

from corpus.script.checks.base import Check, Context, Fault, gettext_noop
from corpus.script.invisible import INVISIBLE
from corpus.script.spelling import Spelling

AT_THE_START = gettext_noop("The text starts with “%(mark)s”, which belongs at its end.")
MISSING = gettext_noop("The source ends with a mark, and this text does not. Add “%(mark)s”?")
NOT_ASKED = gettext_noop("The source is a question, but this text does not end with “%(mark)s”.")

BLANK = " \t\r\n" + "".join(INVISIBLE)
CLOSING = "\"'»«”“’›‹)]}"
STOPS = {".": ".", "۔": ".", "…": ".", "!": "!", "?": "?", "؟": "?"}
PAUSES = ",،;؛:"
HABIT = 10
# Neither an ellipsis, nor the point of .5
LEADING = re.compile(f"[{BLANK}]*([!?؟]+|[.۔](?![.۔\\d]))[{BLANK}]*")


def mark_at_the_start(text: str, spelling: Spelling, context: Context) -> Iterator[Fault]:
    """In a left-to-right box, a full stop typed first shows where a Persian reader expects it."""
    found = LEADING.match(text)
    if not found or not any(map(str.isalpha, text)):
        return
    mark, rest = found[1], text[found.end() :]
    if spelling.script != "Arab" and mark == "." and text[found.end(1)].isalpha():
        return  # .NET
    fixed = rest if _ending(rest) else rest.rstrip(BLANK) + mark
    yield Fault(*found.span(1), AT_THE_START, {"mark": mark[:3]}, put=fixed, over=(0, len(text)))


def final_mark(text: str, spelling: Spelling, context: Context) -> Iterator[Fault]:
    endings = [{STOPS.get(mark) for mark in _ending(o)} - {None} for o in context.originals]
    # Sources disagree often, and following any one of them is right.
    if not endings or not all(endings) or any(mark_at_the_start(text, spelling, context)):
        return
    question_mark = "؟" if spelling.script == "Arab" else "?"
    own = _ending(text)
    if not own:
        mark = question_mark if "?" in endings[0] else "!" if "!" in endings[0] else "."
        if mark == question_mark or not _leaves_out_stops(context.earlier):
            end = len(text.rstrip(BLANK))
            yield Fault(end, end, MISSING, {"mark": mark}, put=mark)
    elif all("?" in ending for ending in endings) and not {"?", "؟"} & set(text):
        start = text.rindex(own)
        yield Fault(start, start + len(own), NOT_ASKED, {"mark": question_mark}, put=question_mark)


def _leaves_out_stops(earlier: tuple[str, ...]) -> bool:
    """Whoever has passed over this warning so often has made a choice."""
    sentences = [text for text in earlier if text.count(" ") >= 2]  # not dictionary words
    unmarked = sum(not _ending(sentence) for sentence in sentences)
    return unmarked >= max(HABIT, len(sentences) / 2)


def _ending(text: str) -> str:
    """The marks that close the text, inside any quotation marks and brackets."""
    body = text.rstrip(BLANK + CLOSING)
    return body[len(body.rstrip("".join(STOPS) + PAUSES)) :]


MISPLACED = Check("misplaced-punctuation", gettext_noop("Misplaced punctuation"), mark_at_the_start)
FINAL = Check("final-punctuation", gettext_noop("Final punctuation"), final_mark)
