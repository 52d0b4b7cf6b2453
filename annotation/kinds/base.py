from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from django.core.files import File
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.audio.clips import clips_to_offer
from annotation.models import Answer, Campaign, Decision, Item
from aparsin.accounts.models import User
from aparsin.errors import Refusal
from corpus.community.models import Membership
from corpus.models import Recording, Text, Variety

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Value = dict[str, Any]
ACCEPTED_ONLY: dict[str, StrOrPromise] = {
    "accepted_only": gettext_lazy("Only texts that review or validation accepted")
}


@dataclass(frozen=True)
class Column:
    """One key of an answer, as a column of a spreadsheet. Without choices it is written."""

    key: str
    title: StrOrPromise
    choices: Mapping[str, StrOrPromise] = field(default_factory=dict)
    required: bool = False
    # Asked only of an item that has a companion.
    of_companion: bool = False
    # Filled in beforehand, and no answer by itself.
    setting: bool = False


class Kind:
    """A kind of work: which texts it is for, what an answer holds, and what that leads to.

    Its card is the template `cards/<name>.html`.
    """

    name: str
    title: StrOrPromise
    summary: StrOrPromise
    # Its place in a study, for ordering.
    step: int
    # Whether a study that is set up in one step offers it.
    in_chain = False
    # Whether a study takes it only for oral varieties, unless told otherwise.
    for_oral_varieties = False
    # The name of a kind whose campaign has to be open beside its own.
    opens_with = ""
    # Whether releases hold its answers.
    released = True
    default_overlap = 1
    overlap_label: StrOrPromise = gettext_lazy("People per sentence")
    # How many items to settle in one transaction, which keeps other writers waiting.
    items_per_turn = 1000
    # A template of the styles and scripts that its cards need besides the workbench's.
    head_template = ""
    # False where the card shows the texts `beside` the item's own in place of it.
    shows_own_text = True
    # The keys of an answer that a strict majority decides.
    questions: tuple[str, ...] = ()
    # The keys of an answer that reword the item's companion, and so need its author's consent.
    companion_rewordings: tuple[str, ...] = ()
    # The keys of an answer that propose a change, which a lead should look at.
    proposals: tuple[str, ...] = ()
    # Whether its decisions accept and reject texts; see `verdicts`.
    judges_texts = False
    # The switches that a coordinator may set on a campaign.
    options: dict[str, StrOrPromise] = {}
    # Those of them that pages and studies switch on for an oral variety.
    oral_options: frozenset[str] = frozenset()
    # The keys that `vet` adds to a value, and that a repeat of the answer therefore lacks.
    vetted_keys: tuple[str, ...] = ()
    skip_reasons: dict[str, StrOrPromise] = {
        "not understood": gettext_lazy("I do not understand it"),
        "other dialect": gettext_lazy("It is not my dialect"),
        "other": gettext_lazy("Another reason"),
    }

    def suits(self, variety: Variety) -> bool:
        """Whether a study of this variety needs this step."""
        return True

    def default_guidelines(self) -> str:
        return ""

    def prepare(self, campaign: Campaign) -> None:
        """Make what a new campaign needs."""

    def eligible(self, campaign: Campaign) -> QuerySet[Text]:
        raise NotImplementedError

    def subjects(self, texts: QuerySet[Text]) -> set[tuple[int, int, int]]:
        """(sample, text, take) of each item that these eligible texts make."""
        return {(sample, text, 0) for sample, text in texts.values_list("sample", "id")}

    def companions(self, text_ids: list[int]) -> dict[int, int]:
        """Text id → the id of the second text that its question is about."""
        return {}

    def allows_own_texts(self, campaign: Campaign) -> bool:
        return False

    def open_to(self, user: User) -> Q:
        """Which items this person may have, whoever wrote their texts."""
        return Q()

    def hides_text(self, campaign: Campaign, *, assisted: bool = False) -> bool:
        """Whether raters must not see an item's text, in a page, the API or a file."""
        return False

    def clips(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[int, Recording]:
        """Item id → the clip that its card plays."""
        return clips_to_offer(member, items)

    def beside(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[int, list[Text]]:
        """Item id → other texts of its sample that the member is shown."""
        return {}

    def on_offer(self, campaign: Campaign, *, assisted: bool) -> Q:
        """Which items can be handed out now. Call `offer_again` for one that has had to wait."""
        return Q()

    def card_context(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[str, Any]:
        """What the cards need besides their items. Under "details": item id → its card's own."""
        return {}

    def clean(self, value: Value, item: Item) -> Value:
        """The value to store, or a Refusal."""
        raise NotImplementedError

    def vet(self, answer: Answer, file: File | None) -> None:
        """Refuse a cleaned vote for how it was given: with or without a helper, or a file."""
        if file:
            raise Refusal(_("This kind of work takes no file."))

    def keep_file(self, answer: Answer, file: File) -> None:
        """Store the file that came with a vote, in the transaction that stores the vote."""
        raise NotImplementedError

    def ballot(self, campaign: Campaign) -> list[Column]:
        """The questions on which raters can be in dispute, and be tested, with their choices."""
        return []

    def columns(self, campaign: Campaign) -> list[Column]:
        """The answer's columns in a spreadsheet. With none, the campaign offers no sheet."""
        return []

    def describe(self, value: Value) -> str:
        """The answer in words, for a person's list of their own."""
        raise NotImplementedError

    def decide(self, votes: list[str], overlap: int) -> str | None:
        """The value that more than half chose, counting the raters who are still to come."""
        value, count = Counter(votes).most_common(1)[0]
        return value if 2 * count > max(overlap, len(votes)) else None

    def write(self, campaign: Campaign, item_ids: list[int]) -> set[int]:
        """Make the texts that these items' answers ask for; the ids of the samples changed."""
        return set()

    def follow(self, campaign: Campaign, sample_ids: Collection[int]) -> None:
        """React to new texts and standings in these samples."""

    def samples_to_follow(self, campaign: Campaign) -> list[int]:
        """The samples that `follow` catches up on, after texts have joined or on reopening."""
        return []

    def verdicts(self, decisions: Iterable[Decision]) -> Iterator[tuple[Text, str, bool]]:
        """(text, in what respect, whether it is right) for what the decisions say."""
        raise NotImplementedError


def choice(value: Value, key: str, allowed: Collection[str]) -> str:
    chosen = value.get(key)
    if not isinstance(chosen, str) or chosen not in allowed:
        raise Refusal(
            _("“%(key)s” must be one of: %(allowed)s.")
            % {"key": key, "allowed": ", ".join(allowed)}
        )
    return chosen


def words(value: Value, key: str) -> str:
    written = value.get(key) or ""
    if not isinstance(written, str):
        raise Refusal(_("“%(key)s” must be text.") % {"key": key})
    return written
