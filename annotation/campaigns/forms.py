from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from annotation.kinds import all_kinds
from annotation.models.campaign import MAX_OVERLAP
from corpus.community.models import Project
from corpus.forms import VarietyField
from corpus.models import Variety

MAX_GUIDELINES = 20_000


class CampaignSettingsForm(forms.Form):
    overlap = forms.IntegerField(
        label=_("People per sentence"),
        min_value=1,
        max_value=MAX_OVERLAP,
        help_text=_("Agreement can be measured from two up. An odd number avoids ties."),
    )
    guidelines = forms.CharField(
        label=_("Guidelines"),
        required=False,
        max_length=MAX_GUIDELINES,
        widget=forms.Textarea({"rows": 6, "dir": "auto"}),
        help_text=_("Volunteers see them one tap from each sentence. Markdown works."),
    )


class NewCampaignForm(CampaignSettingsForm):
    """The fields follow the kind, which the page before has chosen."""

    variety = VarietyField()
    with_dialects = forms.BooleanField(label=_("Include its dialects"), required=False)
    field_order = ["variety", "with_dialects", "overlap"]

    def __init__(self, data: Any, *, project: Project, kind: str) -> None:
        self.kind = all_kinds()[kind]
        super().__init__(data, initial={"overlap": self.kind.default_overlap})
        for option, label in self.kind.options.items():
            self.fields[option] = forms.BooleanField(label=label, required=False)
        self.fields["guidelines"] = self.fields.pop("guidelines")
        written = project.texts.values("variety").distinct()
        with_texts = Variety.objects.filter(Q(code__in=written) | Q(dialects__in=written))
        self.fields["variety"].put_first(_("With texts here"), with_texts)  # type: ignore[attr-defined]

    def arguments(self) -> dict[str, Any]:
        data = dict(self.cleaned_data)
        options = [option for option in self.kind.options if data.pop(option)]
        return data | {"kind": self.kind.name, "options": options}
