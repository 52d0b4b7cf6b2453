"""What existing texts say about an orthography that is being edited."""

import unicodedata
from collections import Counter
from dataclasses import dataclass, field, replace

from django.db.models import Q, QuerySet

from corpus.catalogue import with_dialects
from corpus.models import Orthography, Text
from corpus.script.alphabet import is_spelled_with, propose_alphabet, small
from corpus.script.checks import NO_CONTEXT, Check, Finding
from corpus.script.checks.letters import ALPHABET
from corpus.script.checks.rules import REPLACEMENT
from corpus.script.spelling import Replacement, Spelling
from corpus.script.writing import direction_of
from corpus.texts import in_use

# The editor asks after every pause in typing.
MOST_TEXTS = 20_000
EXAMPLES = 3
# A letter is rare in fewer texts than this, or in a smaller share of them.
RARE_TEXTS, RARE_SHARE = 2, 0.005


def texts_of(orthography: Orthography) -> QuerySet[Text]:
    """Those written in it, and those that name no orthography but might follow this one."""
    project, latin = orthography.project, orthography.is_latin_scheme
    apart = project.orthographies.filter(is_latin_scheme=latin).values_list("variety", flat=True)
    codes = (set(with_dialects(orthography.variety_id)) - set(apart)) | {orthography.variety_id}
    transliteration = Q(role=Text.Role.TRANSLITERATION)
    unnamed = Q(orthography=None, variety__in=codes) & (
        transliteration if latin else ~transliteration
    )
    return project.texts.filter(in_use(), Q(orthography=orthography) | unnamed)


def _newest(texts: QuerySet[Text]) -> list[str]:
    return list(texts.order_by("-id").values_list("body", flat=True)[:MOST_TEXTS])


@dataclass
class Effect:
    texts: int = 0
    share: float = 0
    examples: list[tuple[str, Finding]] = field(default_factory=list)


@dataclass(frozen=True)
class Trial:
    texts: int
    alphabet: Effect | None
    rules: list[tuple[Replacement, Effect]]

    @property
    def is_partial(self) -> bool:
        return self.texts == MOST_TEXTS


def _effect(check: Check, spelling: Spelling, bodies: list[str], *, among: int) -> Effect:
    effect = Effect()
    for body in bodies:
        if fault := next(check.find(body, spelling, NO_CONTEXT), None):
            effect.texts += 1
            if len(effect.examples) < EXAMPLES:
                effect.examples.append((body, _place(fault.start, fault.end)))
    effect.share = effect.texts / (among or 1)
    return effect


def _place(start: int, end: int) -> Finding:
    return Finding(check="", start=start, end=end, message="", params={}, fixed=None)


def try_spelling(orthography: Orthography, spelling: Spelling) -> Trial:
    """How many texts the alphabet and each rule would flag, each as if it stood alone."""
    bodies = _newest(texts_of(orthography))
    rules = []
    for rule in spelling.replacements:
        # A rule also applies with a capital. Looking for both first spares most of the work.
        capital = rule.wrong[:1].upper() + rule.wrong[1:]
        likely = [body for body in bodies if rule.wrong in body or capital in body]
        alone = replace(spelling, replacements=(rule,))
        rules.append((rule, _effect(REPLACEMENT, alone, likely, among=len(bodies))))
    alphabet = _effect(ALPHABET, spelling, bodies, among=len(bodies)) if spelling.alphabet else None
    return Trial(len(bodies), alphabet, rules)


@dataclass(frozen=True)
class Letter:
    character: str
    texts: int
    proposed: bool
    example: str

    @property
    def code(self) -> str:
        return f"U+{ord(self.character):04X}"

    @property
    def place(self) -> Finding:
        start = small(self.example).index(self.character)
        return _place(start, start + 1)


@dataclass(frozen=True)
class Proposal:
    texts: int
    # False where none is accepted yet, and it comes from all the texts in use.
    accepted: bool
    direction: str
    common: list[Letter]
    rare: list[Letter]


def proposal_for(orthography: Orthography, script: str) -> Proposal:
    texts = texts_of(orthography)
    accepted = _newest(texts.filter(standing=Text.Standing.ACCEPTED))
    bodies = [unicodedata.normalize("NFC", body) for body in accepted or _newest(texts)]
    proposed = propose_alphabet(bodies, script)
    counts: Counter[str] = Counter()
    examples: dict[str, str] = {}
    for body in bodies:
        characters = set(small(body))
        counts.update(characters)
        examples |= dict.fromkeys(characters.difference(examples), body)
    found = [
        Letter(character, counts[character], character in proposed, examples[character])
        for character in sorted(counts, key=lambda character: (not character.isalpha(), character))
        if is_spelled_with(character, script)
    ]
    least = max(RARE_TEXTS, RARE_SHARE * len(bodies))
    return Proposal(
        texts=len(bodies),
        accepted=bool(accepted),
        direction=direction_of(script),
        common=[letter for letter in found if letter.texts >= least],
        rare=[letter for letter in found if letter.texts < least],
    )
