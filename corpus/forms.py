from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from corpus.models import Variety


def _options(varieties: Iterable[Variety]) -> list[tuple[str, str]]:
    return sorted(((variety.code, str(variety)) for variety in varieties), key=lambda pair: pair[1])


class VarietyField(forms.ModelChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("label", _("Variety"))
        super().__init__(Variety.objects.order_by("name"), **kwargs)

    def put_first(self, heading: Any, likely: Iterable[Variety]) -> None:
        if first := set(likely):
            rest = _options(set(Variety.objects.all()) - first)
            self.choices = [("", "—"), (heading, _options(first)), (_("All others"), rest)]


class VarietiesWidget(forms.CheckboxSelectMultiple):
    """The likely and the chosen varieties in view, and the rest of the catalogue folded away."""

    template_name = "forms/varieties.html"
    likely: Iterable[str] = ()

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        options = [group[1][0] for group in context["widget"]["optgroups"]]
        options.sort(key=lambda option: option["label"])
        shown = [o for o in options if o["selected"] or str(o["value"]) in self.likely]
        return context | {"shown": shown, "folded": [o for o in options if o not in shown]}


class VarietiesField(forms.ModelMultipleChoiceField):
    widget = VarietiesWidget

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("required", False)
        super().__init__(Variety.objects.all(), **kwargs)


class VarietyForm(forms.ModelForm):
    class Meta:
        model = Variety
        fields = ["code", "name", "persian_name", "parent", "script", "oral", "iso639_3", "region"]
        help_texts = {"code": _("Its ISO 639-3 code, or its language's and a name: sdh-kalhori.")}
        widgets = {"code": forms.TextInput({"dir": "ltr", "autocapitalize": "none"})}
