"""A sheet's columns, and how their titles and choices are known again in any language."""

from collections import defaultdict
from collections.abc import Iterable

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.kinds import kind_of
from annotation.kinds.base import Column, Value
from annotation.models import Campaign
from annotation.queue.values import REPORT_REASONS
from aparsin.errors import Refusal
from corpus.models import Variety
from corpus.script.folding import fold

ID = Column("id", _("Id"))
SENTENCE = Column("sentence", _("Sentence"))
VARIETY = Column("sentence variety", _("Variety"))
COMPANION = Column("companion", _("Its translation"))
NOTES = Column("notes", _("Glossary and remarks"))
AS_IT_IS = Column("as it is", _("Right as it is?"), {"yes": _("Yes"), "no": _("No")})
SKIP = "skip"
# The key of the answer that a draft, or a text that came back, is filled into.
TEXT = "text"


def answer_columns(campaign: Campaign) -> list[Column]:
    if columns := kind_of(campaign).columns(campaign):
        return columns
    raise Refusal(gettext("This work cannot be done in a spreadsheet."))


def skip_column(campaign: Campaign) -> Column:
    """Its choices are named by the answer's key and the reason, as in `skip:other`."""
    skips = {f"skip:{reason}": words for reason, words in kind_of(campaign).skip_reasons.items()}
    reports = {
        f"report:{reason}": gettext("Report: %(reason)s") % {"reason": words}
        for reason, words in REPORT_REASONS.items()
    }
    return Column(SKIP, _("Skip or report"), skips | reports)


def chosen_in(value: Value, key: str) -> str:
    """An answer's value as its column holds it. A card adds its version to an orthography."""
    chosen = str(value.get(key, ""))
    return chosen.partition("v")[0] if key == "orthography" else chosen


def _loose(words: object) -> str:
    return "".join(fold(str(words)).split()).rstrip("?؟:")


def _every_column(campaign: Campaign) -> list[Column]:
    shown = [ID, SENTENCE, VARIETY, COMPANION, NOTES]
    return [*shown, *answer_columns(campaign), AS_IT_IS, skip_column(campaign)]


class Wording:
    """What the words in a campaign's sheet mean, whichever language it was made in."""

    def __init__(self, campaign: Campaign) -> None:
        self.columns = {column.key: column for column in _every_column(campaign)}
        self._titles: dict[str, str] = {}
        self._choices: dict[tuple[str, str], set[str]] = defaultdict(set)
        # Texts shown beside the sentence stand under their variety's name.
        self._varieties: set[str] = set()
        varieties = list(Variety.objects.all())
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                self._learn(_every_column(campaign))
                self._varieties.update(map(_loose, varieties))

    def _learn(self, columns: Iterable[Column]) -> None:
        for column in columns:
            self._titles[_loose(column.title)] = column.key
            for value, words in column.choices.items():
                self._choices[column.key, _loose(words)].add(value)
                self._choices[column.key, _loose(value)].add(value)

    def key_of(self, title: str) -> str | None:
        return self._titles.get(_loose(title))

    def is_header(self, cells: list[str]) -> bool:
        keys = set(map(self.key_of, cells)) - {None}
        return len(keys) > 1 and not keys.isdisjoint((ID.key, SENTENCE.key))

    def is_known(self, title: str) -> bool:
        return bool(self.key_of(title)) or _loose(title) in self._varieties

    def choice_in(self, column: Column, cell: str) -> str:
        # Exactly as offered comes first, as two choices may differ only in a look-alike letter.
        exact = {value for value, words in column.choices.items() if cell in (value, str(words))}
        meant = exact or self._choices.get((column.key, _loose(cell)), set())
        if len(meant) != 1:
            raise Refusal(
                gettext("“%(cell)s” is not one of the choices under “%(column)s”: %(choices)s.")
                % {
                    "cell": cell[:50],
                    "column": column.title,
                    "choices": " / ".join(map(str, column.choices.values())),
                }
            )
        return next(iter(meant))
