from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from corpus.community.access import led_varieties
from corpus.community.models import Membership
from corpus.forms import VarietyField
from corpus.models import Orthography, Variety
from corpus.models.variety import Script
from corpus.orthographies import fields
from corpus.orthographies.editing import content_of
from corpus.orthographies.starting_points import fitting_point, latin_scheme, starting_points

# What a lead edits, and so what two leads' edits may differ in.
PARTS = ("name", "script", "guidelines", "alphabet", "replacements", "keys", "glossary")


def _name_field(**kwargs: Any) -> forms.CharField:
    widget = forms.TextInput({"dir": "auto"})
    return forms.CharField(label=_("Name"), max_length=100, widget=widget, **kwargs)


class NewOrthographyForm(forms.Form):
    variety = VarietyField()
    start = forms.ChoiceField(
        label=_("Start from"),
        help_text=_("A language model wrote the starting points, so read yours with care."),
    )
    name = _name_field(required=False, help_text=_("Translators choose it by this name."))

    def __init__(self, data: Any, *, member: Membership, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        variety: Any = self.fields["variety"]
        if (led := led_varieties(member)) is None:
            written = member.project.texts.values("variety").distinct()
            variety.put_first(_("With texts here"), Variety.objects.filter(code__in=written))
        else:
            variety.queryset = variety.queryset.filter(code__in=led)
        others = member.project.orthographies.select_related("variety").order_by("variety", "id")
        self.others = {f"copy-{other.id}": other for other in others}
        self.fields["start"].choices = [  # type: ignore[attr-defined]
            ("fitting", _("The starting point that fits the variety")),
            ("empty", _("An empty page")),
            (_("Starting points"), [(key, str(p)) for key, p in starting_points().items()]),
            (_("A copy of"), [(key, f"{o.variety} · {o}") for key, o in self.others.items()]),
        ]

    def arguments(self) -> dict[str, Any]:
        variety, start = self.cleaned_data["variety"], self.cleaned_data["start"]
        point = starting_points().get(start)
        if start == "fitting":
            point = latin_scheme() if variety.oral else fitting_point(variety)
        if other := self.others.get(start):
            name, content = other.name, content_of(other)
            note = _("Copied from “%(name)s”.") % {"name": name}
        elif point:
            name, content = str(point), point.content()
            note = _("Made from the starting point “%(name)s”.") % {"name": name}
        else:
            name, content, note = str(variety), {"script": variety.script}, ""
        name = self.cleaned_data["name"] or name
        return {"variety": variety, "name": name, "content": content, "note": note}


class OrthographyForm(forms.Form):
    name = _name_field()
    script = forms.ChoiceField(label=_("Script"), choices=Script.choices)
    guidelines = fields.LongTextField(
        label=_("Guidelines"),
        required=False,
        widget=forms.Textarea({"rows": 10, "dir": "auto"}),
        help_text=_("Give examples. Markdown works, tables too. Up to 20,000 characters."),
    )
    alphabet = fields.AlphabetField(
        label=_("Alphabet"),
        required=False,
        widget=forms.Textarea(fields.LETTER_BOX | {"rows": 3}),
        help_text=_("Up to 300 letters and vowel marks. If it is empty, every letter is allowed."),
    )
    replacements = fields.RulesField(
        label=_("Replacement rules"),
        required=False,
        help_text=_(
            "Up to 100. A rule warns and offers its fix; it never changes a text. "
            "Spaces count. Type [ZWNJ], [SPACE] or a code such as [U+200B] for what cannot be seen."
        ),
    )
    keys = fields.KeysField(
        label=_("Extra keys"),
        required=False,
        widget=forms.Textarea(fields.LETTER_BOX),
        help_text=_("Up to 40 letters that phones lack, with spaces between them."),
    )
    glossary = fields.GlossaryField(
        label=_("Glossary"),
        required=False,
        widget=forms.Textarea({"rows": 6, "dir": "auto", "autocapitalize": "none"}),
        help_text=_(
            "One a line: term = translation = note. The note is optional, and columns "
            "pasted from a spreadsheet work too. Up to 2,000 terms."
        ),
    )
    note = forms.CharField(
        label=_("What did you change, and why?"),
        required=False,
        max_length=200,
        widget=forms.TextInput({"dir": "auto"}),
    )
    # Where the edit began. Versions do not keep the name, so the form does.
    based_on = forms.IntegerField(min_value=1, max_value=2**31 - 1, widget=forms.HiddenInput)
    name_before = forms.CharField(widget=forms.HiddenInput, strip=False)

    def __init__(self, data: Any, *, orthography: Orthography) -> None:
        super().__init__(data)
        self.orthography = orthography
        if orthography.is_latin_scheme:
            self.fields["script"].disabled = True
        start = {"based_on": orthography.version, "name_before": orthography.name}
        self.initial = self.as_typed(content_of(orthography) | {"name": orthography.name}) | start

    def as_typed(self, values: dict[str, Any]) -> dict[str, Any]:
        return {
            part: getattr(self.fields[part], "as_typed", str)(value)
            for part, value in values.items()
            if part in PARTS
        }

    def changes(self) -> dict[str, Any]:
        return {part: self.cleaned_data[part] for part in PARTS}

    def but_with(self, values: dict[str, Any], **typed: Any) -> "OrthographyForm":
        """The same form with these parts replaced, and all else as it was typed."""
        kept = {name: self[name].value() for name in self.fields}
        return OrthographyForm(kept | self.as_typed(values) | typed, orthography=self.orthography)

    def filled_from(self, content: dict[str, Any]) -> "OrthographyForm":
        empty = [part for part in PARTS if part in content and not self[part].value()]
        return self.but_with({part: content[part] for part in empty})

    def merged_with_latest(self) -> tuple["OrthographyForm", list[str]]:
        """Take in what others have saved since. Also the parts that both sides changed."""
        self.orthography.refresh_from_db()
        latest, mine = self.orthography, self.cleaned_data
        began = latest.versions.filter(version=mine["based_on"]).first() or latest
        base = content_of(began) | {"name": mine["name_before"]}
        theirs = {p: getattr(latest, p) for p in PARTS if getattr(latest, p) != base[p]}
        disputed = [part for part in theirs if mine[part] not in (base[part], theirs[part])]
        taken = {part: value for part, value in theirs.items() if part not in disputed}
        return self.but_with(taken, based_on=latest.version, name_before=latest.name), disputed
