"""People's verdicts on a crawled text and on its translation."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.importing.layouts.base import GAPS, Columns, Context, cell, plain_number
from annotation.importing.records import Record
from aparsin.errors import Refusal
from corpus.script.folding import fold

# Without `human_`, these columns hold a script's guesses.
QUESTIONS = {"original": "human_original_check", "translation": "human_translation_check"}
SPELLINGS = {
    "yes": ("1", "true", "yes", "y", "بله", "بلی", "آری", "درست"),
    "no": ("0", "false", "no", "n", "خیر", "نه", "نادرست"),
    "unsure": ("unsure",),
}
VERDICTS = {fold(word): verdict for verdict, words in SPELLINGS.items() for word in words}
UNNAMED_JUDGE = "unnamed judge"


class Verdicts:
    name = "verdicts"
    title = gettext_lazy("Sentences with verdicts")

    @staticmethod
    def fits(columns: Columns) -> bool:
        return columns.has(*QUESTIONS.values())

    def __init__(self, columns: Columns, context: Context) -> None:
        self.context = context
        self.questions = {question: columns.take(name) for question, name in QUESTIONS.items()}
        self.judge = columns.take("judge", "annotator")

    def extend(self, record: Record, cells: list[str]) -> None:
        value = {}
        for question, index in self.questions.items():
            written = fold(plain_number(cell(cells, index)))
            if written in VERDICTS:
                value[question] = VERDICTS[written]
            elif written not in GAPS:
                raise Refusal(
                    _("“%(value)s” in %(column)s is no verdict. Write yes or no, or nothing.")
                    % {"value": cell(cells, index)[:100], "column": QUESTIONS[question]}
                )
        variety = record.wordings[record.subject].variety
        judge = self.context.person(cell(cells, self.judge) or UNNAMED_JUDGE, variety)
        record.answers["validation"] = {judge: value} if value else {}
