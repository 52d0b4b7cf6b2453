"""PARME's corpora: English, the sentence that the translator saw, and the translation."""

import re

from django.utils.translation import gettext_lazy

from annotation.importing.layouts.base import Columns, Context, cell, short_name
from annotation.importing.records import ORIGINAL, TRANSLATION, Record, Wording

ENGLISH = "eng"
BRIDGE_COLUMN = re.compile(r"([a-z]{2,3})sentence")
LANGUAGE_IN_FILE_NAME = re.compile(r"en[-_][a-z]{2,3}[-_]([a-z]{3})(?![a-z])")


class Parallel:
    name = "parallel"
    title = gettext_lazy("Parallel corpus")

    @staticmethod
    def fits(columns: Columns) -> bool:
        return columns.has("en_sentence") and columns.has("translation")

    def __init__(self, columns: Columns, context: Context) -> None:
        self.context = context
        self.english = columns.take("en_sentence")
        self.bridges = [
            (index, context.varieties.code_of(match[1]))
            for index, match in columns.take_matching(BRIDGE_COLUMN)
        ]
        self.translation = columns.take("translation")
        self.variety = columns.take("variety")
        self.orthography = columns.take("orthography")
        self.translator = columns.take("translator")
        in_name = LANGUAGE_IN_FILE_NAME.search(context.file_name.lower())
        self.language = in_name[1] if in_name else ""

    def read(self, cells: list[str]) -> Record | None:
        if not (english := cell(cells, self.english)):
            return None
        record = Record([Wording(ENGLISH, ORIGINAL, english)], parallel=True)
        seen = 0
        for index, language in self.bridges:
            if cells[index]:
                seen = record.add(Wording(language, TRANSLATION, cells[index], 0))
        if body := cell(cells, self.translation):
            named = cell(cells, self.variety)
            if named.lower() in ("standard", ""):
                named = self.language
            variety = self.context.varieties.code_of(named)
            translator = cell(cells, self.translator)
            author = self.context.person(translator, variety) if translator else None
            orthography = short_name(cell(cells, self.orthography))
            record.subject = record.add(
                Wording(variety, TRANSLATION, body, seen, author, orthography)
            )
            record.companion = seen
        return record
