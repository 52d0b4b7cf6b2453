from rest_framework import serializers

from annotation.models import Campaign, Item
from annotation.queue.claiming import MAX_CLAIM
from annotation.queue.recording import MAX_BATCH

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


class ItemSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    text = serializers.CharField(source="text.body")
    variety = serializers.CharField(source="text.variety_id")
    translation = ShownTextSerializer(
        source="companion", allow_null=True, help_text="The translation that validation asks about."
    )
    beside = serializers.SerializerMethodField(
        help_text="The sample's other texts, where the campaign shows them."
    )

    def get_beside(self, item: Item) -> list[dict[str, str]]:
        texts = self.context["beside"].get(item.id, [])
        return [{"text": text.body, "variety": text.variety_id} for text in texts]


class ClaimSerializer(serializers.Serializer):
    items = ItemSerializer(many=True)
    status = serializers.ChoiceField(
        ["open", "reserved", "done", "closed"],
        help_text="With fewer items than asked for: `reserved` if others hold the rest for now.",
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
