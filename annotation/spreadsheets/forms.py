from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from annotation.queue.claiming import MAX_CLAIM
from annotation.spreadsheets.reading import MAX_MEGABYTES, too_large


class DownloadForm(forms.Form):
    count = forms.IntegerField(
        label=_("How many sentences?"), min_value=1, max_value=MAX_CLAIM, initial=100
    )


class UploadForm(forms.Form):
    sheet = forms.FileField(label=_("The filled-in sheet"))

    def clean_sheet(self) -> UploadedFile:
        file = self.cleaned_data["sheet"]
        if file.size > MAX_MEGABYTES * 10**6:
            raise forms.ValidationError(too_large())
        return file
