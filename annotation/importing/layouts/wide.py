"""A column for each variety's translation, and one for its transliteration."""

import re

from django.utils.translation import gettext_lazy

from annotation.importing.layouts.base import Columns, Context
from annotation.importing.records import TRANSLATION, TRANSLITERATION, Record, Wording

TRANSLATION_COLUMN = re.compile(r"(.+)translation")
TRANSLITERATION_COLUMN = re.compile(r"(.*)transliteration")
PERSIAN, ENGLISH = "pes", "eng"


class Wide:
    name = "wide"
    title = gettext_lazy("Translations, a column for each variety")

    @staticmethod
    def fits(columns: Columns) -> bool:
        patterns = (TRANSLATION_COLUMN, TRANSLITERATION_COLUMN)
        return any(pattern.fullmatch(key) for key in columns.keys for pattern in patterns)

    def __init__(self, columns: Columns, context: Context) -> None:
        def varieties(pattern: re.Pattern[str]) -> list[tuple[int, str]]:
            return [
                (index, match[1] and context.varieties.code_of(match[1]))
                for index, match in columns.take_matching(pattern)
            ]

        # Persian first, as the others are made from it.
        self.translations = sorted(varieties(TRANSLATION_COLUMN), key=lambda c: c[1] != PERSIAN)
        self.transliterations = varieties(TRANSLITERATION_COLUMN)

    def extend(self, record: Record, cells: list[str]) -> None:
        written = {wording.variety: index for index, wording in enumerate(record.wordings)}
        for index, variety in self.translations:
            if cells[index]:
                source = 0 if variety in (PERSIAN, ENGLISH) else written.get(PERSIAN, 0)
                written[variety] = record.add(Wording(variety, TRANSLATION, cells[index], source))
                if variety == PERSIAN and record.companion is None:
                    record.companion = written[variety]
        for index, variety in self.transliterations:
            if cells[index] and variety:
                source = written.get(variety, written.get(PERSIAN, 0))
                record.add(Wording(variety, TRANSLITERATION, cells[index], source))
            elif cells[index]:  # a column that names no variety is for the row's own text
                own = record.wordings[record.subject].variety
                record.add(Wording(own, TRANSLITERATION, cells[index], record.subject))
