"""What the kinds share in which people write a text, with an orthography at their elbow."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from django.utils.translation import gettext as _

from annotation.kinds.base import Column, Kind, Value, words
from annotation.models import Answer, Campaign, Item, Lease
from annotation.models.answer import VOTES
from annotation.queue.slots import lease_end, recount_slots
from aparsin.errors import Refusal
from corpus.community.models import Membership
from corpus.corrections import authors_of, latest_wording, replace_text, retire_text
from corpus.models import Orthography, Text
from corpus.orthographies.choosing import ensure_orthographies, orthographies_for
from corpus.script.checks import Context, Finding, check_text
from corpus.script.spelling import Spelling
from corpus.script.writing import script_of
from corpus.texts import add_text, clean_body

# How long a returned text waits for its author before the item goes to someone else.
REVISION_DAYS = 7
# An orthography's id, and the version of it that the writer saw.
ORTHOGRAPHY_CHOICE = re.compile(r"([0-9]{1,18})(?:v([0-9]{1,9}))?")


def written(value: Value, key: str = "text") -> str:
    if body := clean_body(words(value, key)):
        return body
    raise Refusal(_("The text is empty. Write something, or skip."))


def pick_orthography(offered: list[Orthography], choice: Any) -> Orthography | None:
    """The one that `choice` names, at the version that it names; the first if it is empty."""
    if not choice:
        return next(iter(offered), None)
    named = ORTHOGRAPHY_CHOICE.fullmatch(str(choice))
    for orthography in offered:
        if named and orthography.id == int(named[1]):
            orthography.version = min(int(named[2] or orthography.version), orthography.version)
            return orthography
    return None


def check_with(orthography: Orthography | None, text: str, context: Context) -> list[Finding]:
    spelling = orthography.spelling if orthography else Spelling(script_of(text))
    return check_text(text, spelling, context) if text.strip() else []


def turns(item_ids: list[int]) -> Iterator[tuple[Answer, Text | None]]:
    """Each person's current answer that has yet to take effect, and the last text they made."""
    answers = Answer.objects.filter(item__in=item_ids).select_related("item__text", "made", "user")
    by_turn = defaultdict(list)
    for answer in answers.order_by("id"):
        by_turn[answer.item_id, answer.user_id].append(answer)
    for history in by_turn.values():
        current = next(answer for answer in history if answer.current)
        made = next((answer.made for answer in reversed(history) if answer.made), None)
        if not current.made or current.made != made:
            yield current, made


def note_text_made(answer: Answer, text: Text) -> None:
    answer.made = text
    answer.save(update_fields=["made", "warned"])
    # One that arrived after it, out of order, must not pass for the last that took effect.
    answer.item.answers.filter(user=answer.user_id, id__gt=answer.id).update(made=None)


class WritingKind(Kind):
    items_per_turn = 25
    head_template = "writing/editor_head.html"
    # Whether it is written in the Latin scheme.
    latin = False

    def prepare(self, campaign: Campaign) -> None:
        ensure_orthographies(campaign.project, campaign.variety, latin=self.latin)

    def orthographies(self, campaign: Campaign) -> list[Orthography]:
        return orthographies_for(campaign.project, campaign.variety_id, latin=self.latin)

    def card_context(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[str, Any]:
        return {"orthographies": self.orthographies(campaign)}

    def check_context(self, member: Membership, item: Item) -> Context:
        """What the checks compare a text written for this item with."""
        raise NotImplementedError

    def clean_orthography(self, value: Value, item: Item) -> Value:
        if not value.get("orthography"):
            return {}
        if not self.chosen_orthography(item.campaign, value["orthography"]):
            raise Refusal(_("This variety has no such orthography."))
        return {"orthography": str(value["orthography"])}

    def chosen_orthography(self, campaign: Campaign, choice: Any) -> Orthography | None:
        return pick_orthography(self.orthographies(campaign), choice)

    def orthography_column(self, campaign: Campaign) -> Column:
        offered = self.orthographies(campaign)
        names = [orthography.name for orthography in offered]
        # Two dialects may each have one of the same name.
        choices = {
            str(o.id): o.name if names.count(o.name) == 1 else f"{o.name} ({o.variety})"
            for o in offered
        }
        return Column("orthography", _("Orthography"), choices, setting=True)

    def describe(self, value: Value) -> str:
        return str(value["text"])


class AuthoringKind(WritingKind):
    """Each answer becomes a text. A change of mind corrects it, and undoing retires it."""

    role: Text.Role

    def allows_own_texts(self, campaign: Campaign) -> bool:
        return True

    def text_fields(self, campaign: Campaign, answer: Answer) -> dict[str, Any] | None:
        """The new text's variety and source; None if the answer came too late to become one."""
        raise NotImplementedError

    def write(self, campaign: Campaign, item_ids: list[int]) -> set[int]:
        samples = set()
        for answer, earlier in turns(item_ids):
            samples.add(answer.item.text.sample_id)
            own = _own_wording(answer, earlier) if earlier else None
            if answer.outcome != Answer.Outcome.ANSWERED:
                if own:
                    retire_text(text=own)
            elif fields := self.text_fields(campaign, answer):
                if chosen := self.chosen_orthography(campaign, answer.value.get("orthography")):
                    fields |= {"orthography_id": chosen.id, "orthography_version": chosen.version}
                answer.warned = answer.late and bool(self.findings_on(answer))
                note_text_made(answer, self._store(answer, own, fields))
        return samples

    def findings_on(self, answer: Answer) -> list[Finding]:
        """What the editor would say of the answer's text."""
        campaign = answer.item.campaign
        member = answer.user.memberships.get(project=campaign.project_id)
        orthography = self.chosen_orthography(campaign, answer.value.get("orthography"))
        return check_with(
            orthography, answer.value["text"], self.check_context(member, answer.item)
        )

    def _store(self, answer: Answer, own: Text | None, fields: dict[str, Any]) -> Text:
        body, author = answer.value["text"], answer.user
        if own is None:
            sample = answer.item.text.sample
            return add_text(sample=sample, role=self.role, body=body, author=author, **fields)
        unchanged = (own.body, own.variety_id, own.orthography_id) == (
            body,
            fields["variety_id"],
            fields.get("orthography_id"),
        )
        # Sending a returned text again as it is asks for a second look.
        if unchanged and own.standing != Text.Standing.REJECTED:
            return own
        return replace_text(old=own, body=body, author=author, **fields)

    def follow(self, campaign: Campaign, sample_ids: Collection[int]) -> None:
        """Hand a rejected text's item back to its author; take it back if the verdict changes."""
        made = Answer.objects.filter(VOTES, made__sample__in=sample_ids).select_related(
            "made", "item"
        )
        moved = []
        for answer in made:
            if answer.made is None or answer.item.campaign_id != campaign.id:
                continue
            lease = Lease.objects.filter(item=answer.item_id, user=answer.user_id)
            if latest_wording(answer.made).standing == Text.Standing.REJECTED:
                expires = lease_end(days=REVISION_DAYS)
                lease.filter(state=Lease.State.ANSWERED).update(
                    state=Lease.State.HELD, expires=expires
                )
            elif lease.exclude(state=Lease.State.ANSWERED).update(state=Lease.State.ANSWERED):
                moved.append(answer.item_id)
        if moved:
            recount_slots(campaign, moved)


def _own_wording(answer: Answer, earlier: Text) -> Text | None:
    """What has become of the person's earlier text, if it is theirs to change.

    One that others typed too, word for word, stays as long as it is not rejected.
    """
    latest = latest_wording(earlier)
    if not latest.current:
        return None
    if latest.standing == Text.Standing.REJECTED:
        return latest
    shared = earlier.made_by.filter(VOTES).exclude(user=answer.user_id).exists()
    return latest if not shared and answer.user_id in authors_of(latest) else None
