"""Where a word needs short vowels that its letters do not show.

A syllable opens with one consonant and closes with two at most.
"""

import re

from corpus.script.latin.letters import CONSONANTS, SHADDA, SUKUN

CONSONANT = re.compile(f"[{''.join(CONSONANTS)}vwy][{SUKUN}{SHADDA}]*")
RUN = re.compile(f"(?:{CONSONANT.pattern})+")
# Pairs that commonly close a word with no vowel between them.
CLOSING_PAIR = re.compile(
    f"[سشخفصق][تط]|[نر]د|[نر][گجچ]|ر[فگکزسص]|[شس]ک|ع[^ت]|کس|[yw][^مشتن]|.{SUKUN}."
)


def with_short_vowels(sounds: str, *, all_written: bool) -> str:
    """Kurdish writes all its vowels but one, so there only what cannot be said gets an e."""

    def voiced(run: re.Match[str]) -> str:
        consonants = CONSONANT.findall(run[0])
        gaps = _gaps(consonants, opens=run.start() == 0, closes=run.end() == len(sounds))
        vowels = {at: "e" if all_written else _vowel(consonants, at, run) for at in gaps}
        return "".join(consonant + vowels.get(at, "") for at, consonant in enumerate(consonants))

    return RUN.sub(voiced, sounds)


def _gaps(consonants: list[str], *, opens: bool, closes: bool) -> set[int]:
    """Which consonants of a run a vowel follows."""
    last = len(consonants) - 1
    gaps = {at for at, consonant in enumerate(consonants[:-1]) if SHADDA in consonant}
    gaps |= {at - 1 for at, consonant in enumerate(consonants) if SHADDA in consonant and at}
    if opens and last and consonants[1] != "w":
        gaps.add(0)
    if closes and last and last - 1 not in gaps:
        gaps.add(last - 2 if _close_well(consonants) else last - 1)
    # Between two vowels stand two consonants, or three if the first two can close a syllable.
    waiting = 0
    for at in range(last):
        waiting += 1
        if at in gaps:
            waiting = 0
        elif waiting >= 2 and not (closes and at == last - 1):
            if _close_well(consonants[at - 1 : at + 1]) and (at + 1 == last or at + 1 in gaps):
                continue
            gaps.add(at)
            waiting = 0
    return {at for at in gaps if at >= 0 and SUKUN not in consonants[at]}


def _close_well(consonants: list[str]) -> bool:
    return bool(CLOSING_PAIR.fullmatch("".join(consonants[-2:])))


def _vowel(consonants: list[str], at: int, run: re.Match[str]) -> str:
    """Mostly a; e in the verb prefix be- and the ending -esh; o in the root kon."""
    this, following = consonants[at][0], consonants[at + 1][0]
    is_first = run.start() == 0 and at == 0
    if this + following == "کن":
        return "o"
    if is_first and this == "ب" and following not in "رعدچ" and len(run.string) > 3:
        return "e"
    if following == "ش" and not is_first:
        return "e"
    return "a"
