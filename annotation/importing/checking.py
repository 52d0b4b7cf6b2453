"""The first pass: every row of every file, before anything is written."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from annotation.importing.faults import CAUSES, refusal_at
from annotation.importing.ledger import Ledger
from annotation.importing.people import same_person
from annotation.importing.records import Person, Record
from annotation.importing.sheets import Sheet
from aparsin.web.tags import digits
from corpus.community.projects import MAX_LABEL_LENGTH, MAX_LABELS
from corpus.tables.table import Fault

MAX_PEOPLE = 2000
LISTED_ROWS = 10


class Checker:
    """Finds what no single row shows."""

    def __init__(self, *, labels: list[str], ledger: Ledger) -> None:
        self.labels, self.ledger = labels, ledger
        self.people: set[Person] = set()
        # Label → where it first stands.
        self.unknown_labels: dict[str, tuple[str, int]] = {}

    def check(self, sheet: Sheet, advance: Callable[[], None]) -> dict[str, Any]:
        """The sheet's part of the summary."""
        rows = skipped = repeats = 0
        skipped_rows: list[int] = []
        kept_columns: set[str] = set()
        for number, record in sheet.records():
            advance()
            rows += 1
            if record is None:
                skipped += 1
                skipped_rows += [number][: LISTED_ROWS - len(skipped_rows)]
                continue
            kept_columns.update(record.extra)
            repeats += not self._check_record(record, sheet.name, number)
        if rows == skipped:
            raise refusal_at(sheet.name, None, str(CAUSES[Fault.EMPTY]))
        return {
            "name": sheet.name,
            "layout": sheet.layout.name,
            "encoding": sheet.table.encoding.replace("_", "-") or None,
            "header_row": sheet.table.header and sheet.table.header[0],
            "rows": rows,
            "skipped": skipped,
            "skipped_rows": skipped_rows,
            "repeats": repeats,
            "kept_columns": sorted(kept_columns),
        }

    def _check_record(self, record: Record, file: str, row: int) -> bool:
        """Whether this is the first row with its text."""
        subject = record.wordings[record.subject]
        text = (record.identity(), subject.variety, subject.role, subject.body)
        self.people.update(wording.author for wording in record.wordings if wording.author)
        for kind, answers in record.answers.items():
            self.people.update(answers)
            for person, value in answers.items():
                self._check_answer((text, kind, same_person(person)), value, file, row)
        if len(self.people) > MAX_PEOPLE:
            cause = _("One import may name %(limit)s people.") % {"limit": digits(MAX_PEOPLE)}
            raise refusal_at(file, row, cause)
        return self.ledger.is_first(text)

    def _check_answer(self, question: tuple, value: dict[str, str], file: str, row: int) -> None:
        if "label" in value and value["label"] not in self.labels:
            self.unknown_labels.setdefault(value["label"][:MAX_LABEL_LENGTH], (file, row))
            if len(self.unknown_labels) > MAX_LABELS:
                self.check_labels()
        if self.ledger.is_first(question, f"{value}\n{row}\n{file}"):
            return
        earlier, earlier_row, earlier_file = self.ledger.note_on(question).split("\n", 2)
        if earlier != str(value):
            cause = _(
                "The same person gave this text another answer in row %(row)s of %(file)s. "
                "Keep one of the two."
            )
            raise refusal_at(file, row, cause % {"row": digits(earlier_row), "file": earlier_file})

    def check_labels(self) -> None:
        """Refuse all unknown labels at once, so that one more try is enough."""
        for label, (file, row) in self.unknown_labels.items():
            cause = _(
                "“%(label)s” is not one of the project's labels. Correct it, or list all labels "
                "on the import page or with --labels %(labels)s"
            )
            wanted = ",".join([*self.labels, *sorted(self.unknown_labels)])
            raise refusal_at(file, row, cause % {"label": label, "labels": wanted})
