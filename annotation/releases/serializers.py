from typing import Any

from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotation.releases.files import paths_of
from annotation.releases.models import MAX_NAME_LENGTH, WITHDRAWN, Release
from aparsin.jobs.models import Job
from aparsin.web.requests import public_address


def _counts(help_text: str) -> serializers.DictField:
    return serializers.DictField(child=serializers.IntegerField(), help_text=help_text)


class ReleaseRequestSerializer(serializers.Serializer):
    name = serializers.CharField(
        help_text=f"Up to {MAX_NAME_LENGTH} Latin letters and digits, with single dots, hyphens "
        "or underscores between them, as in `v1.0`."
    )


class ReleaseCountsSerializer(serializers.Serializer):
    texts = serializers.IntegerField()
    unjudged_texts = serializers.IntegerField()
    answers = serializers.IntegerField()
    annotators = serializers.IntegerField()


class ReleasedVarietySerializer(serializers.Serializer):
    code = serializers.CharField()
    name = serializers.CharField()
    texts = _counts("By role.")
    answers = _counts("By task.")


class ReleasedAgreementSerializer(serializers.Serializer):
    variety = serializers.CharField()
    task = serializers.CharField()
    question = serializers.CharField()
    items = serializers.IntegerField()
    labels = serializers.IntegerField()
    annotators = serializers.IntegerField()
    n = serializers.IntegerField(help_text="Texts that two or more people answered.")
    label_counts = _counts("By label.")
    alpha = serializers.FloatField(allow_null=True)
    alpha_interval = serializers.ListField(child=serializers.FloatField(), allow_null=True)
    kappa = serializers.FloatField(allow_null=True)
    kappa_pairs = serializers.IntegerField()
    raw_agreement = serializers.FloatField(allow_null=True)
    reason = serializers.CharField(allow_null=True, help_text="Why a figure is undefined.")


class LeftOutSerializer(serializers.Serializer):
    texts = _counts("By reason.")
    answers = _counts("By reason.")


class ReleasedFileSerializer(serializers.Serializer):
    sha256 = serializers.CharField()
    bytes = serializers.IntegerField()


class ManifestSerializer(serializers.Serializer):
    format_version = serializers.IntegerField()
    project = serializers.CharField()
    name = serializers.CharField()
    date = serializers.DateField()
    demo = serializers.BooleanField(help_text="True if the texts and answers are made up.")
    counts = ReleaseCountsSerializer()
    varieties = ReleasedVarietySerializer(many=True)
    agreement = ReleasedAgreementSerializer(many=True)
    left_out = LeftOutSerializer()
    files = serializers.DictField(child=ReleasedFileSerializer(), help_text="By path.")


@extend_schema_field(ManifestSerializer)
class ManifestField(serializers.JSONField):
    """The manifest as it was frozen, whatever fields later ones have."""


class ReleaseSerializer(serializers.Serializer):
    name = serializers.CharField()
    state = serializers.ChoiceField([*Job.State.values, WITHDRAWN])
    error = serializers.CharField(help_text="Why it failed; else empty.")
    created = serializers.DateTimeField()
    url = serializers.SerializerMethodField()
    job = serializers.SerializerMethodField(help_text="Its progress, for whoever started it.")
    files = serializers.SerializerMethodField(help_text="Path → address; empty until it is done.")
    manifest = ManifestField(allow_null=True)

    def _address(self, route: str, *parts: Any) -> str:
        return public_address(self.context["request"], reverse(route, args=parts))

    @extend_schema_field(OpenApiTypes.URI)
    def get_url(self, release: Release) -> str:
        return self._address("api-release", release.project.slug, release.name)

    @extend_schema_field(OpenApiTypes.URI)
    def get_job(self, release: Release) -> str:
        return self._address("api-job", release.job_id)

    def get_files(self, release: Release) -> dict[str, str]:
        return {
            path: self._address("api-release-file", release.project.slug, release.name, path)
            for path in paths_of(release)
        }


class ReleaseListSerializer(serializers.Serializer):
    releases = ReleaseSerializer(many=True)
