"""Sentiment labels in numbered pairs: annotator_1 gave label_1."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.importing.layouts.base import GAPS, Columns, Context, plain_number
from annotation.importing.records import Record
from aparsin.errors import Refusal
from corpus.script.folding import fold

LABEL_COLUMN = re.compile(r"label(\d+)")


class Labels:
    name = "labels"
    title = gettext_lazy("Sentences with labels")

    @staticmethod
    def fits(columns: Columns) -> bool:
        return any(map(LABEL_COLUMN.fullmatch, columns.keys))

    def __init__(self, columns: Columns, context: Context) -> None:
        self.context = context
        self.pairs = [
            (match[1], index, columns.take(f"annotator_{match[1]}", f"rater_{match[1]}"))
            for index, match in columns.take_matching(LABEL_COLUMN)
        ]
        self.known = dict.fromkeys(GAPS, "") | {fold(label): label for label in context.labels}

    def _label(self, written: str) -> str:
        """The project's spelling. An unknown label passes, so that the check can list them all."""
        if written not in self.known:
            self.known[written] = self.known.get(fold(plain_number(written)), written.lower())
        return self.known[written]

    def extend(self, record: Record, cells: list[str]) -> None:
        variety = record.wordings[record.subject].variety
        answers = record.answers["sentiment"] = {}
        for number, label_index, rater_index in self.pairs:
            if not (label := self._label(cells[label_index])):
                continue
            name = f"unnamed rater {number}" if rater_index is None else cells[rater_index]
            if not name:
                raise Refusal(
                    _("label_%(number)s is filled in, but annotator_%(number)s is empty.")
                    % {"number": number}
                )
            value = {"label": label}
            if answers.setdefault(self.context.person(name, variety), value) != value:
                raise Refusal(
                    _("annotator_%(number)s is named twice in this row, with different labels.")
                    % {"number": number}
                )
