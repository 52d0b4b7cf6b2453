"""From the parameters in an address to the texts that they mean."""

from typing import Any

from django import forms
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery, TextField, Value
from django.db.models.functions import Replace
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from annotation.agreement.votes import left_out_users
from annotation.browsing.sight import Sight
from annotation.browsing.steps import all_steps
from annotation.kinds.sentiment import label_name
from annotation.models import Answer, Decision, Item
from annotation.models.answer import VOTES
from corpus.models import Text, Variety
from corpus.script.folding import fold
from corpus.texts import in_use

STATES = {
    "usable": _("In use"),
    **dict(Text.Standing.choices),
    "replaced": _("Replaced"),
    "disputed": _("Disputed"),
    "aside": _("Set aside"),
}
MOST_REPEATS = 60


def decided_label() -> Subquery:
    """A text's sentiment. Where several campaigns decided it, the newest counts."""
    decisions = Decision.objects.filter(item__text=OuterRef("id"), question="label")
    return Subquery(decisions.order_by("-item__campaign").values("value")[:1])


class Several(forms.Field):
    """A parameter that may be repeated."""

    widget: Any = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[str]:
        values = list(dict.fromkeys(filter(None, value or [])))
        if len(values) > MOST_REPEATS:
            raise forms.ValidationError(_("This filter has too many values."))
        return values


class OneOrSeveral(forms.Select):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return data.getlist(name)


class FilterForm(forms.Form):
    q = forms.CharField(
        label=_("Search"),
        max_length=500,
        widget=forms.TextInput({"type": "search", "dir": "auto"}),
    )
    variety = Several(label=_("Variety"), widget=OneOrSeveral)
    state = forms.ChoiceField(label=_("State"))
    label = forms.ChoiceField(label=_("Label"))
    role = forms.ChoiceField(label=_("Kind of text"))
    step = forms.ChoiceField(label=_("Step done"))
    also_in = Several(label=_("Also in"), widget=OneOrSeveral)
    source = forms.CharField(
        label=_("Source contains"), max_length=500, widget=forms.TextInput({"dir": "auto"})
    )
    annotator = Several(label=_("Labelled by"))
    voted = Several(label=_("Has a vote for"))

    def __init__(self, data: QueryDict, *, sight: Sight) -> None:
        super().__init__(data, label_suffix="")
        self.query, self.sight, self.project = data, sight, sight.member.project
        present = Exists(self.project.texts.filter(variety=OuterRef("code")))
        asked = Q(code__in=(data.getlist("variety") + data.getlist("also_in"))[:MOST_REPEATS])
        found = Variety.objects.filter(present | asked)
        self.varieties = {v.code: str(v) for v in found if sight.oversees(v.code)}
        choices: dict[str, dict[str, Any]] = {
            "variety": self.varieties,
            "also_in": self.varieties,
            "state": STATES,
            "label": {label: label_name(label) for label in self.project.labels},
            "role": dict(Text.Role.choices),
            "step": {name: step.title for name, step in all_steps().items()},
        }
        for name, field in self.fields.items():
            field.required = False
            if len(data.getlist(name)) > 1 and isinstance(field, Several):
                field.widget = forms.MultipleHiddenInput()
            elif name in choices:
                chooser: Any = field.widget if isinstance(field, Several) else field
                chooser.choices = [("", _("Any")), *choices[name].items()]

    def unlisted(self) -> list[tuple[forms.BoundField, list[str], str]]:
        """The filters in force that have no control: their values, and the query without each."""
        found = []
        for field in self.hidden_fields():
            if values := self.cleaned_data.get(field.name):
                rest = self.query.copy()
                del rest[field.name]
                rest.pop("page", None)
                names = [self.varieties.get(value) or label_name(value) for value in values]
                found.append((field, names, rest.urlencode()))
        return found

    def texts(self) -> QuerySet[Text]:
        """In the order of the index, so that the first pages need not read the rest."""
        texts = self.sight.texts().exclude(body="").order_by("variety_id", "role", "id")
        if not self.is_valid():
            return texts.none()
        asked = self.cleaned_data
        texts = texts.filter(self._state(asked["state"]))
        if asked["variety"]:
            texts = texts.filter(variety__in=asked["variety"])
        if asked["role"]:
            texts = texts.filter(role=asked["role"])
        if asked["q"]:
            # Spaces go too: people type one for a ZWNJ, and a ZWNJ or nothing for one.
            joined = Replace("folded", Value(" "), output_field=TextField())
            texts = texts.alias(joined=joined).filter(
                Q(joined__contains=fold(asked["q"]).replace(" ", ""))
                | Q(sample__in=self.project.samples.filter(key=asked["q"]))
            )
        if asked["source"]:
            texts = texts.filter(sample__source__icontains=asked["source"])
        if asked["also_in"]:
            seen = [code for code in asked["also_in"] if self.sight.oversees(code)]
            beside = Text.objects.filter(in_use(), sample=OuterRef("sample"), variety__in=seen)
            texts = texts.filter(Exists(beside))
        if asked["step"]:
            step = all_steps()[asked["step"]]
            texts = texts.filter(step.passed, Q() if step.counts_rejected else self._usable())
        return self._by_labels(texts)

    def _usable(self) -> Q:
        return ~Q(standing=Text.Standing.REJECTED) | Q(state_hidden=True)

    def _state(self, state: str) -> Q:
        if state == "replaced":
            return Q(current=False)
        if state == "aside":
            return Q(current=True, set_aside=True)
        if state == "usable":
            return Q(current=True) & self._usable()
        if state == "disputed":
            disputed = Item.objects.filter(campaign__project=self.project, disputed=True)
            return Q(
                id__in=disputed.values("text"), current=True, label_hidden=False, state_hidden=False
            )
        return Q(current=True, standing=state, state_hidden=False) if state else Q(current=True)

    def _by_labels(self, texts: QuerySet[Text]) -> QuerySet[Text]:
        asked = self.cleaned_data
        if asked["label"]:
            texts = texts.alias(decided=decided_label()).filter(decided=asked["label"])
        if asked["annotator"] or asked["voted"]:
            # Adding 0 keeps SQLite off the index by person, which matches far more rows.
            votes = Answer.objects.alias(person=F("user") + 0).filter(
                VOTES, item__text=OuterRef("id"), item__campaign__kind="sentiment"
            )
            members = self.project.memberships.filter(alias__in=asked["annotator"])
            users = dict(members.values_list("alias", "user"))
            for alias in asked["annotator"]:
                texts = texts.filter(Exists(votes.filter(person=users.get(alias, 0))))
            counted = votes.exclude(person__in=left_out_users(self.project.id))
            for label in asked["voted"]:
                texts = texts.filter(Exists(counted.filter(value__label=label)))
        return texts.filter(Q(label_hidden=False)) if asked["label"] or asked["voted"] else texts
