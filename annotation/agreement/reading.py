"""Reading votes as whole columns, which spares Python an object for each row."""

import json
from typing import Any

import numpy as np
from django.db.models import Aggregate, QuerySet, TextField

from annotation.agreement.statistics.coding import CodedVotes, Column, encode
from annotation.models import Answer
from corpus.community.models import Project


class Lines(Aggregate):
    """A column as one string, with a line for each row. JSON escapes its own line breaks."""

    function = "GROUP_CONCAT"
    template = "%(function)s(%(expressions)s, '\n')"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        template = "STRING_AGG(%(expressions)s::text, '\n')"
        return self.as_sql(compiler, connection, template=template)


class VoteColumns:
    """The votes of one task, read in one pass."""

    def __init__(self, votes: QuerySet[Answer], project: Project) -> None:
        # The aggregates of one query meet its rows in the same order.
        read = votes.aggregate(
            texts=Lines("item__text"),
            users=Lines("user"),
            varieties=Lines("item__text__variety"),
            values=Lines("value"),
        )
        self.texts, users = (
            np.fromstring(read[name] or "", np.int64, sep="\n") for name in ("texts", "users")
        )
        self.varieties, written = (
            encode(read[name].split("\n") if read[name] else []) for name in ("varieties", "values")
        )
        self.values = Column(list(map(json.loads, written.names)), written.codes)
        # After the votes, so that someone who has only just joined is known.
        aliases = dict(project.memberships.values_list("user", "alias"))
        distinct, codes = np.unique(users, return_inverse=True)
        self.people = Column(distinct.tolist(), codes).renamed(aliases.__getitem__)

    def on(self, variety: str, question: str) -> CodedVotes:
        labels = self.values.renamed(lambda value: value.get(question) or "")
        chosen = self.varieties.equals(variety) & ~labels.equals("")
        _, items = np.unique(self.texts[chosen], return_inverse=True)
        return CodedVotes(items, self.people.where(chosen), labels.where(chosen))
