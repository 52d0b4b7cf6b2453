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
from annotation.agreement.votes import latest_votes, left_out_users
from annotation.kinds import all_kinds
from annotation.kinds.base import Kind
from annotation.models import Answer
from annotation.models.answer import VOTES
from annotation.releases.files import to_json
from annotation.releases.reasons import AnswerReason
from annotation.releases.texts import ROWS_PER_FETCH, ReleasedTexts
from aparsin.jobs.running import Progress


@lru_cache(maxsize=2048)
def _read_vote(
    kind: Kind, alias: str, stored: str, companion_withheld: bool
) -> tuple[str, list[tuple[str, str]]]:
    """The fields of a line that recur from text to text, and the vote's (question, label)s."""
    dropped = kind.companion_rewordings if companion_withheld else ()
    value = {key: part for key, part in json.loads(stored).items() if key not in dropped}
    # Sorted, as each database keeps the keys in an order of its own.
    written = json.dumps(value, ensure_ascii=False, sort_keys=True)
    return (
        f'"task": {to_json(kind.name)}, "annotator": {to_json(alias)}, "value": {written}',
        [(key, value[key]) for key in kind.questions if value.get(key) is not None],
    )


class ReleasedAnswers:
    """The counts are whole after the last line."""

    def __init__(self, texts: ReleasedTexts) -> None:
        self.texts = texts
        self.tasks: dict[str, Counter[str]] = defaultdict(Counter)
        self.annotators: set[str] = set()
        # Companions of which an answer holds another wording.
        self.reworded: set[int] = set()
        self.left_out: Counter[AnswerReason] = Counter()
        # (variety, task, question) → text, alias, label, text, …: a third of the size of tuples.
        self.choices: dict[tuple[str, str, str], list[Any]] = defaultdict(list)

    def lines(self, progress: Progress) -> Iterator[str]:
        votes = Answer.objects.filter(VOTES, item__campaign__project=self.texts.project)
        private = [name for name, kind in all_kinds().items() if not kind.released]
        votes = votes.exclude(item__campaign__kind__in=private)
        barred = left_out_users(self.texts.project.id)
        self.left_out[AnswerReason.PERSON_LEFT_OUT] = votes.filter(user__in=barred).count()
        votes = votes.exclude(user__in=barred)
        cast = dict(votes.values_list("item__campaign__kind").annotate(n=Count("*")))
        step, done, total = _("Writing the answers"), 0, sum(cast.values())
        for task in sorted(cast):
            kind = all_kinds()[task]
            for (text, variety), rows in groupby(self._latest(kind), itemgetter(0, 1)):
                of_text = list(rows)
                done += len(of_text)
                progress(step, done, total)
                yield from self._lines_of_text(kind, text, variety, of_text)
        self.left_out[AnswerReason.REPEATED] = total - done

    def _latest(self, kind: Kind) -> Iterator[Any]:
        votes = latest_votes(project_id=self.texts.project.id, kind=kind.name)
        rows = votes.order_by("item__text").values_list(
            "item__text",
            "item__text__variety",
            "user",
            "item__companion",
            Cast("value", TextField()),
            "made",
        )
        return rows.iterator(ROWS_PER_FETCH)

    def _lines_of_text(self, kind: Kind, text: int, variety: str, rows: list[Any]) -> list[str]:
        texts, aliases = self.texts, self.texts.aliases
        consented = [row for row in rows if row[2] in aliases]
        # An answer that became a text holds its words, so it goes where that text goes.
        allowed = [
            (aliases[user], companion, stored)
            for _text, _variety, user, companion, stored, made in consented
            if text not in texts.left_out and made not in texts.left_out
        ]
        if len(allowed) < len(rows):
            self.left_out[AnswerReason.NO_CONSENT] += len(rows) - len(consented)
            self.left_out[AnswerReason.TEXT_LEFT_OUT] += len(consented) - len(allowed)
        if not allowed:
            return []
        self.tasks[variety][kind.name] += len(allowed)

        lines = []
        # By alias: any other order would tell who joined or answered first.
        for alias, companion, stored in sorted(allowed):
            fields, choices = _read_vote(kind, alias, stored, companion in texts.withheld)
            self.annotators.add(alias)
            for question, label in choices:
                self.choices[variety, kind.name, question] += text, alias, label
            if companion and any(f'"{key}":' in fields for key in kind.companion_rewordings):
                self.reworded.add(companion)
            second = companion and texts.id_if_released(companion)
            lines.append(f'{{"text": {text}, {fields}, "companion": {second or "null"}}}')
        return lines

    def agreement(self) -> list[dict[str, Any]]:
        measured = []
        for (variety, task, question), choices in sorted(self.choices.items()):
            texts, people, labels = (encode(choices[column::3]) for column in range(3))
            figures = measure_coded(CodedVotes(texts.codes, people, labels))
            del figures["pairs"]  # they grow with the square of the crowd
            measured.append({"variety": variety, "task": task, "question": question, **figures})
        return measured
