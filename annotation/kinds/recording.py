from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.core.files import File
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.audio.clips import CAME_BACK, items_of, recorded_samples
from annotation.kinds.base import ACCEPTED_ONLY, Kind, Value
from annotation.kinds.texts import ready_texts, votes_in
from annotation.kinds.writing import REVISION_DAYS
from annotation.models import Answer, Campaign, Item, Lease
from annotation.models.answer import VOTES
from annotation.queue.slots import lease_end, recount_slots
from annotation.withdrawal.voice import has_withdrawn_voice
from aparsin.errors import Refusal
from aparsin.jobs.queueing import enqueue
from corpus.audio import faults
from corpus.audio.storing import keep_take
from corpus.community.models import Membership
from corpus.models import Recording, Text


class RecordingKind(Kind):
    name = "recording"
    title = _("Recording")
    summary = _("Read a sentence aloud in a neutral voice, for those who label by ear.")
    step = 50
    in_chain = True
    for_oral_varieties = True
    opens_with = "approval"
    released = False
    overlap_label = _("Speakers per sentence")
    head_template = "audio/recorder_head.html"
    options = ACCEPTED_ONLY

    def eligible(self, campaign: Campaign) -> QuerySet[Text]:
        takes = Recording.objects.filter(text=OuterRef("pk"), use=Recording.Use.CURRENT)
        recorded = Exists(takes.exclude(standing__in=CAME_BACK))
        begun = Exists(votes_in(campaign).filter(item__text=OuterRef("pk")))
        return ready_texts(campaign).filter(~recorded | begun)

    def allows_own_texts(self, campaign: Campaign) -> bool:
        return True

    def clips(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[int, Recording]:
        return {}  # a speaker would copy the other's tone

    def card_context(
        self, campaign: Campaign, member: Membership, items: list[Item]
    ) -> dict[str, Any]:
        own = Recording.objects.filter(
            text__in=[item.text_id for item in items], use=Recording.Use.CURRENT
        )
        takes = {
            take.text_id: take for take in own.order_by("id") if take.speaker_id == member.user_id
        }
        return {
            "limits": faults,
            "file_faults": {fault: faults.explain(fault) for fault in faults.FILE_FAULTS},
            "details": {
                item.id: {"take": take, "reason": take.fault and faults.explain(take.fault)}
                for item in items
                if (take := takes.get(item.text_id))
            },
        }

    def clean(self, value: Value, item: Item) -> Value:
        return {}

    def vet(self, answer: Answer, file: File | None) -> None:
        if has_withdrawn_voice(answer.user, answer.item.campaign.project_id):
            raise Refusal(gettext("You withdrew your voice. To record again, consent to it anew."))
        if not file:
            raise Refusal(gettext("No recording came with this answer. Record, or choose a file."))
        if not file.size:
            raise Refusal(faults.explain("not audio"))
        if file.size > faults.MAX_BYTES:
            raise Refusal(faults.explain("too large"))

    def keep_file(self, answer: Answer, file: File) -> None:
        recording = keep_take(
            text_id=answer.item.text_id,
            speaker_id=answer.user_id,
            answer_uuid=answer.uuid,
            file=file,
        )
        enqueue("clip", {"recording_id": recording.id}, key=f"clip:{recording.id}")

    def describe(self, value: Value) -> str:
        return gettext("Recorded")

    def write(self, campaign: Campaign, item_ids: list[int]) -> set[int]:
        """A speaker's last word counts: a new take replaces theirs, and anything else withdraws."""
        answers = Answer.objects.filter(item__in=item_ids)
        standing = dict.fromkeys(answers.filter(VOTES).values_list("item", "user"))
        by_use = defaultdict(list)
        for uuid, item, user, current in answers.values_list("uuid", "item", "user", "current"):
            use = Recording.Use.CURRENT if current else Recording.Use.REPLACED
            by_use[use if (item, user) in standing else Recording.Use.WITHDRAWN].append(uuid)
        for use, uuids in by_use.items():
            moved = Recording.objects.filter(answer_uuid__in=uuids).exclude(use=use)
            if use == Recording.Use.REPLACED:
                moved = moved.exclude(use=Recording.Use.WITHDRAWN)
            moved.update(use=use)
        return set(Item.objects.filter(id__in=item_ids).values_list("text__sample", flat=True))

    def samples_to_follow(self, campaign: Campaign) -> list[int]:
        return recorded_samples(campaign)

    def follow(self, campaign: Campaign, sample_ids: Collection[int]) -> None:
        """Hand a bad take's item back to its speaker; take it back if the verdict changes."""
        items = list(items_of(campaign, sample_ids).values_list("id", flat=True))
        bad = Recording.objects.filter(answer_uuid=OuterRef("uuid"), standing__in=CAME_BACK)
        votes = Answer.objects.filter(VOTES, item__in=items).annotate(is_bad=Exists(bad))
        moved = []
        for item, user, is_bad in votes.values_list("item", "user", "is_bad"):
            lease = Lease.objects.filter(item=item, user=user)
            if is_bad:
                lease.filter(state=Lease.State.ANSWERED).update(
                    state=Lease.State.HELD, expires=lease_end(days=REVISION_DAYS)
                )
            elif lease.exclude(state=Lease.State.ANSWERED).update(state=Lease.State.ANSWERED):
                moved.append(item)
        if moved:
            recount_slots(campaign, moved)


kind = RecordingKind()
