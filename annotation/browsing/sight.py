"""What a lead or coordinator sees of the texts, and what would sway them as a rater."""

from collections.abc import Collection

from django.db.models import (
    BooleanField,
    Exists,
    ExpressionWrapper,
    F,
    OuterRef,
    Q,
    QuerySet,
    Value,
)

from annotation.kinds import all_kinds
from annotation.models import Answer, Campaign, Item, Lease
from annotation.models.answer import VOTES
from corpus.community.access import overseen_varieties
from corpus.community.models import Membership
from corpus.models import Text


class Sight:
    def __init__(self, member: Membership) -> None:
        self.member = member
        self.varieties = overseen_varieties(member)
        workable = member.project.campaigns.filter(
            state=Campaign.State.OPEN, variety__in=member.varieties.all()
        )
        self._workable = dict(workable.values_list("id", "kind"))

    def oversees(self, code: str) -> bool:
        return self.varieties is None or code in self.varieties

    def texts(self) -> QuerySet[Text]:
        """With `label_hidden` and `state_hidden` to filter by, or to annotate."""
        texts = Text.objects.filter(project=self.member.project_id)
        return self.marked(
            texts if self.varieties is None else texts.filter(variety__in=self.varieties)
        )

    def marked(self, texts: QuerySet[Text]) -> QuerySet[Text]:
        judging = [name for name, kind in all_kinds().items() if kind.judges_texts]
        # A label tells on the text's other wordings too, and a verdict on its translation.
        return texts.alias(
            label_hidden=self._any(["sentiment"], Q(text__variety=OuterRef("variety"))),
            state_hidden=self._any(judging, Q()),
        )

    def open_items(self, kinds: Collection[str]) -> QuerySet[Item]:
        """The items that the member may yet be handed, or holds."""
        campaigns = [id_ for id_, kind in self._workable.items() if kind in kinds]
        user = self.member.user_id
        # Someone else's reservation may run out; the member's own may be on a device still.
        reserved = Lease.objects.filter(
            Q(state=Lease.State.HELD) | Q(state=Lease.State.EXPIRED, user=user), item=OuterRef("id")
        )
        answered = Answer.objects.filter(VOTES, item=OuterRef("id"), user=user)
        # Adding 0 keeps SQLite off the campaign's index, which matches far more rows.
        return Item.objects.alias(within=F("campaign") + 0).filter(
            Q(open_slots__gt=0) | Exists(reserved),
            ~Exists(answered),
            within__in=campaigns,
            retired=False,
        )

    def _any(self, kinds: Collection[str], near: Q) -> Exists | ExpressionWrapper:
        if not set(kinds) & set(self._workable.values()):
            return ExpressionWrapper(Value(False), BooleanField())
        return Exists(self.open_items(kinds).filter(near, text__sample=OuterRef("sample")))
