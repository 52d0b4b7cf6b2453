from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.writing.contributing import Sentence, read_sentences
from aparsin.errors import Refusal
from corpus.forms import VarietyField
from corpus.models import Orthography


class ContributionForm(forms.Form):
    text = forms.CharField()
    orthography = forms.CharField(required=False)
    translation = forms.CharField(
        label=_("Their translations"),
        required=False,
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
        help_text=_("One a line, in the same order."),
    )
    translated_into = VarietyField(label=_("Language of the translations"), initial="pes")
    source = forms.CharField(
        label=_("Where are they from?"),
        max_length=200,
        widget=forms.TextInput({"dir": "auto"}),
        help_text=_(
            "Such as “my own words”, or a book or a website. This is published, so name no one."
        ),
    )

    def clean(self) -> None:
        try:
            self.sentences: list[Sentence] = read_sentences(
                self.cleaned_data.get("text", ""), self.cleaned_data.get("translation", "")
            )
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal

    def arguments(self, orthography: Orthography | None) -> dict[str, Any]:
        chosen = {key: self.cleaned_data[key] for key in ("source", "translated_into")}
        return chosen | {"orthography": orthography}


class EntryForm(forms.Form):
    term = forms.CharField(max_length=200)
    meaning = forms.CharField(max_length=200)
