"""The report's shape, for OpenAPI. The report is plain data already, and is sent as it is."""

from rest_framework import serializers

from annotation.agreement.statistics.reasons import Reason


def _figure(meaning: str) -> serializers.FloatField:
    return serializers.FloatField(allow_null=True, help_text=meaning)


def _reason() -> serializers.CharField:
    reasons = ", ".join(f"`{reason}`" for reason in Reason)
    return serializers.CharField(
        allow_null=True, help_text=f"Why a figure beside it is null. One of {reasons}."
    )


class PairSerializer(serializers.Serializer):
    annotators = serializers.ListField(
        child=serializers.CharField(), min_length=2, max_length=2, help_text="Their pseudonyms."
    )
    n = serializers.IntegerField(help_text="Items that both labelled.")
    kappa = _figure("Cohen's κ on those items.")
    raw_agreement = _figure("The share of those items with the same label from both.")
    reason = _reason()


class ConfusionSerializer(serializers.Serializer):
    labels = serializers.ListField(child=serializers.CharField(), min_length=2, max_length=2)
    items = serializers.IntegerField(help_text="Texts that got both labels.")
    share = serializers.FloatField(help_text="Of all pairs of unequal labels on one text.")


class AnnotatorSerializer(serializers.Serializer):
    annotator = serializers.CharField(help_text="Their pseudonym.")
    labels = serializers.IntegerField()
    n = serializers.IntegerField(help_text="Their texts that someone else labelled too.")
    label_counts = serializers.DictField(child=serializers.IntegerField())
    median_seconds = _figure("Over their answers that were timed.")
    alpha_without = _figure("Nominal α of everyone else's labels.")


class AgreementSerializer(serializers.Serializer):
    items = serializers.IntegerField(help_text="Texts with at least one label.")
    labels = serializers.IntegerField()
    annotators = serializers.IntegerField()
    n = serializers.IntegerField(help_text="Texts with at least two labels, on which α rests.")
    label_counts = serializers.DictField(child=serializers.IntegerField())
    alpha = _figure("Krippendorff's nominal α.")
    alpha_interval = serializers.ListField(
        child=serializers.FloatField(),
        min_length=2,
        max_length=2,
        allow_null=True,
        help_text="A seeded 95% bootstrap interval over items.",
    )
    kappa = _figure("The plain mean of Cohen's κ over the pairs for which it is defined.")
    kappa_pairs = serializers.IntegerField(help_text="How many pairs that mean is over.")
    raw_agreement = _figure("Of all pairs of labels on one text, the share that are equal.")
    reason = _reason()
    pairs = PairSerializer(
        many=True, help_text="Above 50 annotators, only the pairs who share an item."
    )
    ordinal_alpha = _figure("Krippendorff's ordinal α, with the labels in `order`.")
    order = serializers.ListField(
        child=serializers.CharField(), help_text="The project's labels. Empty in validation."
    )
    fleiss_kappa = _figure("Fleiss' κ. Each text weighs the same, however many labels it has.")
    raters_per_item = serializers.ListField(
        child=serializers.IntegerField(),
        min_length=2,
        max_length=2,
        allow_null=True,
        help_text="The fewest and the most labels on one of the n texts.",
    )
    overlap_weighted_kappa = _figure("The mean of Cohen's κ, each pair weighted by its n.")
    confusions = ConfusionSerializer(many=True, help_text="The commonest first.")
    people = AnnotatorSerializer(many=True)
    look_first = serializers.CharField(
        allow_null=True, help_text="Who agrees clearly less than the others do, if anyone."
    )


class SentimentElsewhereSerializer(serializers.Serializer):
    variety = serializers.CharField()
    samples = serializers.IntegerField(help_text="With a decided sentiment in both varieties.")
    differing = serializers.IntegerField(help_text="Of those, the ones where it differs.")


class TextCountsSerializer(serializers.Serializer):
    original = serializers.IntegerField()
    translation = serializers.IntegerField()
    transliteration = serializers.IntegerField()


class VerdictCountsSerializer(serializers.Serializer):
    yes = serializers.IntegerField()
    no = serializers.IntegerField()
    unjudged = serializers.IntegerField(help_text="Undecided, tied or decided as unsure.")


class SharesSerializer(serializers.Serializer):
    of_all = _figure("yes / samples")
    of_judged = _figure("yes / (yes + no)")
    reason = _reason()


class ValidationSharesSerializer(serializers.Serializer):
    original = SharesSerializer()
    translation = SharesSerializer()


class ValidationAgreementSerializer(serializers.Serializer):
    original = AgreementSerializer()
    translation = AgreementSerializer()


class ValidationReportSerializer(serializers.Serializer):
    samples = serializers.IntegerField()
    original = VerdictCountsSerializer(help_text="Is it really this variety?")
    translation = VerdictCountsSerializer(help_text="Is its translation right?")
    shares = ValidationSharesSerializer()
    agreement = ValidationAgreementSerializer()


class VarietyReportSerializer(serializers.Serializer):
    code = serializers.CharField()
    texts = TextCountsSerializer(help_text="Current texts, by role.")
    validation = ValidationReportSerializer()
    sentiment = AgreementSerializer()
    sentiment_elsewhere = SentimentElsewhereSerializer(many=True)


class ReportSerializer(serializers.Serializer):
    varieties = VarietyReportSerializer(many=True)
