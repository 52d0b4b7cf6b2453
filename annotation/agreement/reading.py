"""Reading a project's votes for the statistics."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from annotation.agreement.statistics.coding import CodedVotes, code_votes
from annotation.models import Answer


def read_votes(
    votes: QuerySet[Answer], *, variety: str, questions: Sequence[str], aliases: Mapping[int, str]
) -> dict[str, CodedVotes]:
    """Question → the votes on the variety's texts."""
    parse = cache(json.loads)
    rows: dict[str, list[Any]] = defaultdict(list)
    found = votes.filter(item__text__variety=variety)
    for text, user, written in found.values_list("item__text", "user", Cast("value", TextField())):
        for question in questions:
            if (value := parse(written).get(question)) is not None:
                rows[question].append((text, aliases[user], value))
    return {question: code_votes(rows[question]) for question in questions}
