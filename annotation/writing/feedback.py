"""What reviewers did with a person's texts. It never says who the reviewer was."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from annotation.models import Answer, Item
from annotation.models.answer import VOTES
from aparsin.accounts.models import User
from corpus.corrections import latest_wording
from corpus.models import Text
from corpus.script.difference import difference


@dataclass(frozen=True)
class Feedback:
    answer: Answer
    # What the text has become.
    latest: Text
    comments: list[str]

    @property
    def is_returned(self) -> bool:
        return self.latest.standing == Text.Standing.REJECTED

    @property
    def changes(self) -> list[tuple[str, str]]:
        sent = self.answer.value["text"]
        return [] if sent == self.latest.body else list(difference(sent, self.latest.body))


def came_back(user: User) -> QuerySet[Answer]:
    """The user's answers whose text was corrected or returned."""
    changed = Q(made__replacements__isnull=False, made__current=False)
    returned = Q(made__standing=Text.Standing.REJECTED)
    written = user.answers.filter(VOTES, made__isnull=False).exclude(item__campaign__kind="review")
    return written.filter(changed | returned).distinct().order_by("-id")


def warned_late(user: User) -> QuerySet[Answer]:
    """Texts written out of the checks' reach, that they found fault with and no one has judged."""
    unjudged = Q(made__current=True, made__standing=Text.Standing.UNJUDGED)
    return user.answers.filter(VOTES, unjudged, warned=True).order_by("-id")


def count_returned(user: User) -> int:
    return came_back(user).filter(made__current=True).count() + warned_late(user).count()


def gather_feedback(answers: QuerySet[Answer]) -> list[Feedback]:
    pairs = [
        (answer, latest_wording(answer.made))
        for answer in answers.select_related(
            "made__variety", "item__text__variety", "item__campaign"
        )
        if answer.made
    ]
    texts = {text.id for answer, latest in pairs for text in (answer.made, latest) if text}
    remarks = Answer.objects.filter(VOTES, item__text__in=texts, value__has_key="comment")
    comments = defaultdict(list)
    for text, value in remarks.order_by("id").values_list("item__text", "value"):
        comments[text].append(value["comment"])
    return [
        Feedback(
            answer,
            latest,
            [c for t in {answer.made_id or latest.id, latest.id} for c in comments[t]],
        )
        for answer, latest in pairs
    ]


def feedback_on(user: User, items: list[Item]) -> dict[int, Feedback]:
    gathered = gather_feedback(came_back(user).filter(item__in=items))
    return {feedback.answer.item_id: feedback for feedback in gathered}
