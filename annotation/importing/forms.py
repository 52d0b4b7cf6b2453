from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from annotation.importing.faults import refusal_of
from annotation.importing.options import Options
from annotation.importing.preparing import MAX_NOTE_LENGTH
from corpus.community.models import Project
from corpus.community.projects import split_list
from corpus.forms import VarietyField
from corpus.tables.table import MAX_BYTES, Fault, Unreadable


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        clean_one = super().clean
        files = [clean_one(file) for file in data or [None]]
        for file in files:
            if file.size > MAX_BYTES:
                raise forms.ValidationError(str(refusal_of(file.name, Unreadable(Fault.TOO_LARGE))))
        return files


def _note_field(**words: Any) -> forms.CharField:
    widget = forms.TextInput({"dir": "auto"})
    return forms.CharField(required=False, max_length=MAX_NOTE_LENGTH, widget=widget, **words)


class UploadForm(forms.Form):
    sheets = FilesField(
        label=_("Files"),
        allow_empty_file=True,
        help_text=_("CSV, TSV, XLSX, ODS, or a text file with one sentence a line."),
    )
    variety = VarietyField(required=False, help_text=_("For rows that do not name their variety."))
    source = _note_field(
        label=_("Source"), help_text=_("The corpus or site that it comes from. Releases name it.")
    )
    licence = _note_field(label=_("Licence"), help_text=_("The source's licence, such as MIT."))
    translated_into = VarietyField(
        required=False,
        label=_("Language of the translations"),
        help_text=_("Where the sheet does not name it, and it is not Persian."),
    )
    labels = forms.CharField(
        label=_("Sentiment labels"),
        required=False,
        max_length=1000,
        widget=forms.TextInput({"dir": "auto"}),
        help_text=_("All of the project's labels, with commas between them."),
    )
    dry_run = forms.BooleanField(label=_("Check only, and store nothing"), required=False)

    def options(self, project: Project) -> Options:
        data = self.cleaned_data
        labels = split_list(data["labels"])
        return Options(
            variety=data["variety"].code if data["variety"] else "",
            translated_into=data["translated_into"].code if data["translated_into"] else "",
            labels=[] if labels == project.labels else labels,
            source=data["source"],
            licence=data["licence"],
            dry_run=data["dry_run"],
        )
