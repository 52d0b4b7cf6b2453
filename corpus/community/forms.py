from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from aparsin.accounts.forms import NewAccountForm, pseudonym_field
from aparsin.errors import Refusal
from corpus.community.access import invitable_roles, overseen_varieties
from corpus.community.members import consent_of
from corpus.community.models import Consent, Membership, Project, Role
from corpus.community.projects import check_labels_stay, clean_labels, split_list
from corpus.forms import VarietiesField
from corpus.models import Variety

WIDELY_READ = ("pes", "eng", "prs-kabuli", "pus", "ckb", "kmr", "tgk")


def project_varieties(project: Project) -> set[str]:
    return set(project.campaigns.values_list("variety", flat=True)) | set(
        project.texts.values_list("variety", flat=True).distinct()
    )


class ProfileForm(forms.Form):
    native = VarietiesField(label=_("Which do you speak as a mother tongue?"))
    reads = VarietiesField(label=_("Which do you read?"))
    consent = forms.MultipleChoiceField(
        label=_("What may the project do with your work?"),
        choices=Consent.Scope.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_(
            "Tick only what you agree to. Without the first, your work stays out of everything "
            "that is published. You can change this later, but a copy that someone has already "
            "downloaded cannot be recalled."
        ),
    )
    credit_name = forms.CharField(
        label=_("The name to thank you by"),
        required=False,
        max_length=200,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
        help_text=_("Kept only if you agreed above to be named."),
    )

    def __init__(self, data: Any, *, likely: Iterable[str], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["native"].widget.likely = set(likely)
        self.fields["reads"].widget.likely = WIDELY_READ

    def clean_credit_name(self) -> str:
        may_name = Consent.Scope.NAME in self.cleaned_data.get("consent", ())
        return self.cleaned_data["credit_name"] if may_name else ""


def profile_of(member: Membership) -> dict[str, Any]:
    return {
        "native": member.native.all(),
        "reads": member.reads.all(),
        "consent": list(consent_of(member)),
        "credit_name": member.credit_name,
    }


class AssistedPersonForm(ProfileForm):
    username = pseudonym_field(_("Choose a name that does not point to them."))
    field_order = ["username"]

    def __init__(self, data: Any, *, lead: Membership, initial: dict[str, Any] | None) -> None:
        likely = overseen_varieties(lead) or project_varieties(lead.project)
        super().__init__(data, likely=likely, initial=initial)
        if initial:
            del self.fields["username"]


class InviteForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"))
    varieties = VarietiesField(
        label=_("Varieties that they will work on"),
        help_text=_("With none ticked, each person works on their own mother tongues."),
    )
    days = forms.IntegerField(
        label=_("Days until it expires"), initial=14, min_value=1, max_value=365
    )
    max_uses = forms.IntegerField(
        label=_("How many people may use it"), initial=10, min_value=1, max_value=10_000
    )

    def __init__(self, data: Any, *, by: Membership, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["role"].choices = [(r.value, r.label) for r in invitable_roles(by)]  # type: ignore[attr-defined]
        varieties, own = self.fields["varieties"], overseen_varieties(by)
        varieties.widget.likely = project_varieties(by.project) if own is None else own
        if own is not None:
            varieties.queryset = Variety.objects.filter(code__in=own)  # type: ignore[attr-defined]
            varieties.help_text = ""


class MemberForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices)
    varieties = VarietiesField(label=_("Varieties that they work on"))

    def __init__(self, data: Any, *, member: Membership) -> None:
        super().__init__(data, initial={"role": member.role, "varieties": member.varieties.all()})
        self.fields["varieties"].widget.likely = project_varieties(member.project)


def project_name_field() -> forms.CharField:
    return forms.CharField(
        label=_("Name of the project"), max_length=200, widget=forms.TextInput({"dir": "auto"})
    )


class NewProjectForm(forms.Form):
    name = project_name_field()


class FirstCoordinatorForm(NewAccountForm):
    project_name = project_name_field()

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        if Project.objects.filter(is_demo=False).exists():
            del self.fields["project_name"]


class ProjectForm(forms.ModelForm):
    labels = forms.CharField(
        label=_("Sentiment labels"),
        widget=forms.TextInput({"dir": "auto"}),
        help_text=_("With commas between them, from the most negative to the most positive."),
    )

    class Meta:
        model = Project
        fields = ["name", "licence", "labels"]

    def __init__(self, data: Any, *, instance: Project) -> None:
        super().__init__(data, instance=instance, initial={"labels": ", ".join(instance.labels)})

    def clean_labels(self) -> list[str]:
        try:
            labels = clean_labels(split_list(self.cleaned_data["labels"]))
            check_labels_stay(self.instance, labels)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return labels
