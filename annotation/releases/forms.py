from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.releases.models import MAX_NAME_LENGTH


class ReleaseForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        max_length=MAX_NAME_LENGTH,
        help_text=_("Latin letters, digits, dots and hyphens, as in v1.0."),
        widget=forms.TextInput({"dir": "ltr", "autocapitalize": "none", "autocomplete": "off"}),
    )
