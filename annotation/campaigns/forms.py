from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from annotation.campaigns.studies import SampleChoice
from annotation.kinds import all_kinds
from annotation.models.campaign import MAX_OVERLAP
from corpus.community.forms import project_varieties
from corpus.community.models import Project
from corpus.forms import VarietiesField, VarietyField
from corpus.models import Variety

MAX_GUIDELINES = 20_000


class OralChoiceField(forms.ChoiceField):
    """A switch that by default follows the variety, which the same form has yet to be told."""

    def __init__(self, *, label: Any) -> None:
        choices = {"oral": _("For oral varieties"), "on": _("For any variety"), "off": _("No")}
        super().__init__(label=label, choices=choices, initial="oral", required=False)
        self.always_has_value = True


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
        initial = {
            "overlap": self.kind.default_overlap,
            "guidelines": self.kind.default_guidelines(),
        }
        super().__init__(data, initial=initial)
        self.fields["overlap"].label = self.kind.overlap_label
        if not self.kind.questions:
            self.fields["overlap"].help_text = ""
        for option, label in self.kind.options.items():
            self.fields[option] = (
                OralChoiceField(label=label)
                if option in self.kind.oral_options
                else forms.BooleanField(label=label, required=False)
            )
        self.fields["guidelines"] = self.fields.pop("guidelines")
        written = project.texts.values("variety").distinct()
        with_texts = Variety.objects.filter(Q(code__in=written) | Q(dialects__in=written))
        self.fields["variety"].put_first(_("With texts here"), with_texts)  # type: ignore[attr-defined]

    def arguments(self) -> dict[str, Any]:
        data = dict(self.cleaned_data)
        for option in self.kind.oral_options:
            data[option] = {"on": True, "off": False}.get(data[option], data["variety"].oral)
        options = [option for option in self.kind.options if data.pop(option)]
        return data | {"kind": self.kind.name, "options": options}


class StudyForm(forms.Form):
    name = forms.CharField(
        label=_("Name of the study"), max_length=200, widget=forms.TextInput({"dir": "auto"})
    )
    varieties = VarietiesField(label=_("Into which varieties?"), required=True)
    with_dialects = forms.BooleanField(label=_("Include their dialects"), required=False)
    written_in = VarietyField(label=_("Only samples with a text in"), required=False)
    source = forms.CharField(
        label=_("Only samples whose source contains"), required=False, max_length=200
    )
    ids = forms.CharField(
        label=_("Only these samples"),
        required=False,
        widget=forms.Textarea({"rows": 2, "dir": "ltr"}),
        help_text=_("Their ids in a release or in your sheet, one a line."),
    )
    at_most = forms.IntegerField(
        label=_("At most this many, drawn at random"), required=False, min_value=1, initial=100
    )

    def __init__(self, data: Any, *, project: Project) -> None:
        super().__init__(data)
        self.fields["varieties"].widget.likely = project_varieties(project)
        self.kinds = [kind for kind in all_kinds().values() if kind.in_chain]
        for kind in self.kinds:
            self.fields[kind.name] = (
                OralChoiceField(label=kind.title)
                if kind.for_oral_varieties
                else forms.BooleanField(label=kind.title, required=False, initial=True)
            )
            self.fields[f"{kind.name}_overlap"] = forms.IntegerField(
                label=kind.overlap_label,
                min_value=1,
                max_value=MAX_OVERLAP,
                initial=kind.default_overlap,
                required=not kind.for_oral_varieties or data is None or kind.name in data,
            )

    def steps(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[kind.name], self[f"{kind.name}_overlap"]) for kind in self.kinds]

    def _chosen_steps(self) -> list[str]:
        data = self.cleaned_data
        return [kind.name for kind in self.kinds if data.get(kind.name) in (True, "on", "oral")]

    def clean(self) -> None:
        if not self._chosen_steps():
            raise forms.ValidationError(_("Tick at least one step."))

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {key: data[key] for key in ("name", "varieties", "with_dialects")} | {
            "samples": SampleChoice(
                written_in=data["written_in"].code if data["written_in"] else "",
                source=data["source"],
                ids=tuple(filter(None, map(str.strip, data["ids"].splitlines()))),
                at_most=data["at_most"],
            ),
            "overlaps": {step: data[f"{step}_overlap"] for step in self._chosen_steps()},
            "oral_only": [step for step in self._chosen_steps() if data[step] == "oral"],
        }
