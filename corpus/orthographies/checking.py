"""Checking stored texts, each against what applies to it."""

from typing import NamedTuple

from django.db.models import QuerySet

from corpus.catalogue import ancestors_of
from corpus.models import Orthography, Text, Variety
from corpus.orthographies.starting_points import latin_scheme
from corpus.script.checks import Context, Finding, check_text
from corpus.script.spelling import Spelling
from corpus.script.writing import script_of


class StoredText(NamedTuple):
    id: int
    variety: str
    role: str
    orthography: int | None
    body: str
    source: str | None
    source_variety: str | None


def stored_texts(texts: QuerySet[Text]) -> list[StoredText]:
    columns = [*StoredText._fields[:5], "made_from__body", "made_from__variety"]
    return [StoredText(*row) for row in texts.values_list(*columns)]


class Checker:
    """A project's orthographies as they stand now."""

    def __init__(self, project_id: int) -> None:
        varieties = list(Variety.objects.values_list("code", "parent_id", "script"))
        parents = {code: parent for code, parent, _script in varieties}
        self.lines = {code: [code, *ancestors_of(code, parents)] for code in parents}
        self.scripts = {code: script for code, _parent, script in varieties}
        self.spellings: dict[int, Spelling] = {}
        self.firsts: dict[tuple[str, bool], Spelling] = {}
        orthographies = Orthography.objects.filter(project=project_id).order_by("id")
        for orthography in orthographies.defer("guidelines", "glossary"):
            spelling = self.spellings[orthography.id] = orthography.spelling
            self.firsts.setdefault((orthography.variety_id, spelling.is_latin_scheme), spelling)
        self.latin_scheme = Orthography(**latin_scheme().content()).spelling

    def spelling_of(self, text: StoredText) -> Spelling:
        if text.orthography in self.spellings:
            return self.spellings[text.orthography]
        latin = text.role == Text.Role.TRANSLITERATION
        # Never a dialect's: its rules are not those of the whole language.
        for code in self.lines[text.variety]:
            if first := self.firsts.get((code, latin)):
                return first
        if latin:
            return self.latin_scheme
        return Spelling(script_of(text.body, self.scripts[text.variety]))

    def findings(self, text: StoredText) -> list[Finding]:
        context, same_variety = Context(), text.source_variety == text.variety
        # A sheet's Persian column repeats a Persian original, which is no copied translation.
        if text.source and text.role == Text.Role.TRANSLATION and not same_variety:
            context = Context(sources=(text.source,))
        # An unwritten variety's transliteration was made from another language's sentence.
        if text.source and text.role == Text.Role.TRANSLITERATION and same_variety:
            context = Context(transliterates=text.source)
        return check_text(text.body, self.spelling_of(text), context)
