from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotation.kinds import kind_of
from annotation.models import Campaign, Item
from annotation.queue.claiming import MAX_CLAIM
from annotation.queue.recording import MAX_BATCH
from corpus.community.models import Membership

LARGEST_ID = 2**63 - 1


class CampaignSerializer(serializers.ModelSerializer):
    project = serializers.CharField(source="project.slug")
    task = serializers.CharField(source="kind")
    items = serializers.IntegerField(source="size")
    labels = serializers.ListField(source="project.labels", child=serializers.CharField())

    class Meta:
        model = Campaign
        fields = ["id", "project", "task", "variety", "overlap", "items", "labels", "guidelines"]


class CampaignListSerializer(serializers.Serializer):
    campaigns = CampaignSerializer(many=True)


class ClaimRequestSerializer(serializers.Serializer):
    count = serializers.IntegerField(min_value=1, max_value=MAX_CLAIM, default=25)
    besides = serializers.ListField(
        child=serializers.IntegerField(),
        max_length=10 * MAX_CLAIM,
        default=list,
        help_text="Items that you hold and need not be sent again.",
    )


class ShownTextSerializer(serializers.Serializer):
    text = serializers.CharField(source="body")
    variety = serializers.CharField(source="variety_id")


class ClipSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    url = serializers.CharField(help_text="An MP3 file on this server. Your token opens it.")
    seconds = serializers.FloatField()
    bytes = serializers.IntegerField()


def shown_with(campaign: Campaign, member: Membership, items: list[Item]) -> dict[str, Any]:
    """The context that `ItemSerializer` needs."""
    kind = kind_of(campaign)
    return {
        "beside": kind.beside(campaign, member, items),
        "clips": kind.clips(campaign, member, items),
        "hides_text": kind.hides_text(campaign),
    }


class ItemSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    text = serializers.SerializerMethodField(help_text="Null where the campaign hides it.")
    variety = serializers.CharField(source="text.variety_id")
    translation = ShownTextSerializer(
        source="companion", allow_null=True, help_text="The translation that validation asks about."
    )
    beside = serializers.SerializerMethodField(
        help_text="The sample's other texts, where the campaign shows them."
    )
    clip = serializers.SerializerMethodField(help_text="The recording that its card plays.")

    def get_text(self, item: Item) -> str | None:
        return None if self.context["hides_text"] else item.text.body

    @extend_schema_field(ClipSerializer(allow_null=True))
    def get_clip(self, item: Item) -> dict[str, Any] | None:
        if not (clip := self.context["clips"].get(item.id)):
            return None
        address = reverse("clip", args=[clip.id])
        return {"id": clip.id, "url": address, "seconds": clip.seconds, "bytes": clip.size}

    def get_beside(self, item: Item) -> list[dict[str, str]]:
        texts = self.context["beside"].get(item.id, [])
        return [{"text": text.body, "variety": text.variety_id} for text in texts]


class ClaimSerializer(serializers.Serializer):
    items = ItemSerializer(many=True)
    status = serializers.ChoiceField(
        ["open", "reserved", "waiting", "done", "closed"],
        help_text="With fewer items than asked for: `reserved` if others hold the rest for now, "
        "`waiting` if the rest has no approved clip yet.",
    )


class AnswerSerializer(serializers.Serializer):
    id = serializers.UUIDField(help_text="Made by the client. Sending it again is harmless.")
    item = serializers.IntegerField(min_value=1, max_value=LARGEST_ID)
    value = serializers.DictField(
        help_text='Such as {"label": "positive"}, {"skip": "why"}, {"report": "why"}, '
        '{"undo": true}.'
    )
    supersedes = serializers.UUIDField(
        required=False, allow_null=True, help_text="The answer that this one takes back."
    )
    seconds = serializers.FloatField(required=False, allow_null=True, min_value=0, max_value=1e9)
    late = serializers.BooleanField(
        required=False, help_text="Its writer saw no checks, so any warnings come back to them."
    )
    rater = serializers.UUIDField(
        required=False, help_text="In an assisted session, the person whose answer it is."
    )


class AnswerBatchSerializer(serializers.Serializer):
    answers = AnswerSerializer(many=True, max_length=MAX_BATCH)  # type: ignore[call-arg]
    sender = serializers.UUIDField(
        required=False, help_text="If given, the batch is refused when someone else is signed in."
    )


class ReceiptSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    status = serializers.ChoiceField(["stored", "duplicate", "rejected"])
    reason = serializers.CharField(allow_null=True)


class ReceiptBatchSerializer(serializers.Serializer):
    results = ReceiptSerializer(many=True)
