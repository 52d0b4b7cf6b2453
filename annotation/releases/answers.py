"""Which answers a release holds, their lines in answers.jsonl, and the agreement among them."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Count, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from annotation.agreement.statistics.coding import CodedVotes, encode
from annotation.agreement.statistics.figures import measure_coded
from annotation.agreement.votes import latest_votes
from annotation.kinds import all_kinds
from annotation.kinds.base import Kind, Value
from annotation.models import Answer
from annotation.models.answer import VOTES
from annotation.releases.files import to_json
from annotation.releases.reasons import AnswerReason
from annotation.releases.texts import ROWS_PER_FETCH, ReleasedTexts
from aparsin.jobs.running import Progress


@lru_cache(maxsize=256)
def _read_value(stored: str, without: tuple[str, ...]) -> tuple[Value, str]:
    """The value and its JSON, with keys sorted, as each database has an order of its own."""
    value = {key: part for key, part in json.loads(stored).items() if key not in without}
    return value, json.dumps(value, ensure_ascii=False, sort_keys=True)


class ReleasedAnswers:
    """The counts are whole after the last line."""

    def __init__(self, texts: ReleasedTexts) -> None:
        self.texts = texts
        self.tasks: dict[str, Counter[str]] = defaultdict(Counter)
        self.annotators: set[str] = set()
        self.left_out: Counter[AnswerReason] = Counter()
        # (variety, task, question) → text, alias, label, text, …: a third of the size of tuples.
        self.choices: dict[tuple[str, str, str], list[Any]] = defaultdict(list)

    def lines(self, progress: Progress) -> Iterator[str]:
        votes = Answer.objects.filter(VOTES, item__campaign__project=self.texts.project)
        cast = dict(votes.values_list("item__campaign__kind").annotate(n=Count("*")))
        step, done, total = _("Writing the answers"), 0, sum(cast.values())
        for task in sorted(cast):
            kind = all_kinds()[task]
            self.left_out[AnswerReason.REPEATED] += cast[task]
            for (text, variety), rows in groupby(self._latest(kind), itemgetter(0, 1)):
                of_text = list(rows)
                done += len(of_text)
                progress(step, done, total)
                self.left_out[AnswerReason.REPEATED] -= len(of_text)
                yield from self._lines_of_text(kind, text, variety, of_text)

    def _latest(self, kind: Kind) -> Iterator[Any]:
        votes = latest_votes(project_id=self.texts.project.id, kind=kind.name)
        rows = votes.order_by("item__text").values_list(
            "item__text",
            "item__text__variety",
            "user",
            "item__companion",
            Cast("value", TextField()),
        )
        return rows.iterator(ROWS_PER_FETCH)

    def _lines_of_text(self, kind: Kind, text: int, variety: str, rows: list[Any]) -> Iterator[str]:
        aliases = self.texts.aliases
        # By alias: any other order would tell who joined or answered first.
        allowed = sorted((aliases[row[2]], row[3], row[4]) for row in rows if row[2] in aliases)
        self.left_out[AnswerReason.NO_CONSENT] += len(rows) - len(allowed)
        if text in self.texts.left_out:
            self.left_out[AnswerReason.TEXT_LEFT_OUT] += len(allowed)
            return
        if allowed:
            self.tasks[variety][kind.name] += len(allowed)

        start = f'{{"text": {text}, "task": {to_json(kind.name)}, "annotator": '
        for alias, companion, stored in allowed:
            without = kind.companion_rewordings if companion in self.texts.withheld else ()
            value, written = _read_value(stored, without)
            self.annotators.add(alias)
            for question in kind.questions:
                if (label := value.get(question)) is not None:
                    self.choices[variety, kind.name, question] += text, alias, label
            second = self.texts.id_if_released(companion) or "null"
            yield f'{start}{to_json(alias)}, "value": {written}, "companion": {second}}}'

    def agreement(self) -> list[dict[str, Any]]:
        measured = []
        for (variety, task, question), choices in sorted(self.choices.items()):
            texts, people, labels = (encode(choices[column::3]) for column in range(3))
            figures = measure_coded(CodedVotes(texts.codes, people, labels))
            del figures["pairs"]  # they grow with the square of the crowd
            measured.append({"variety": variety, "task": task, "question": question, **figures})
        return measured
