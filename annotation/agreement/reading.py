"""Reading votes as whole columns, which spares Python an object for each row."""

import json
from typing import Any

import numpy as np
from django.db.models import Aggregate, IntegerField, QuerySet, TextField
from django.db.models.functions import Cast, Coalesce, Least

from annotation.agreement.statistics.coding import CodedVotes, Column, Integers, encode
from annotation.models import Answer
from corpus.community.models import Project

LONGEST_SECONDS = 86_400.0


class Lines(Aggregate):
    """A column as one string, with a line for each row. JSON escapes its own line breaks."""

    function = "GROUP_CONCAT"
    template = "%(function)s(%(expressions)s, '\n')"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        template = "STRING_AGG(%(expressions)s::text, '\n')"
        return self.as_sql(compiler, connection, template=template)


def numbers_in(lines: str | None) -> Integers:
    return np.fromstring(lines or "", np.int64, sep="\n")


def names_in(lines: str | None) -> Column:
    return encode(lines.split("\n") if lines else [])


class VoteColumns:
    """The votes of one task, read in one pass."""

    def __init__(self, votes: QuerySet[Answer], project: Project) -> None:
        # An aggregate skips NULL, and whole numbers are written far faster than fractions.
        seconds = Least(Coalesce("seconds", -1.0), LONGEST_SECONDS)
        # The aggregates of one query meet its rows in the same order.
        read = votes.aggregate(
            texts=Lines("item__text"),
            users=Lines("user"),
            varieties=Lines("item__text__variety"),
            values=Lines("value"),
            times=Lines(Cast(seconds * 1000, IntegerField())),
        )
        self.texts, users, self.times = (numbers_in(read[n]) for n in ("texts", "users", "times"))
        self.varieties, written = names_in(read["varieties"]), names_in(read["values"])
        self.values = Column(list(map(json.loads, written.names)), written.codes)
        # After the votes, so that someone who has only just joined is known.
        aliases = dict(project.memberships.values_list("user", "alias"))
        distinct, codes = np.unique(users, return_inverse=True)
        self.people = Column(distinct.tolist(), codes).renamed(aliases.__getitem__)

    def on(self, variety: str, question: str) -> CodedVotes:
        labels = self.values.renamed(lambda value: value.get(question) or "")
        chosen = self.varieties.equals(variety) & ~labels.equals("")
        _, items = np.unique(self.texts[chosen], return_inverse=True)
        return CodedVotes(
            items, self.people.where(chosen), labels.where(chosen), self.times[chosen]
        )
