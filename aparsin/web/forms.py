from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from aparsin.errors import Refusal


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class DecimalInput(forms.NumberInput):
    """Python reads the digits of any script, but only the Latin decimal point."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return data.get(name, "").replace("٫", ".")


@contextmanager
def showing_refusals(form: forms.BaseForm) -> Iterator[None]:
    """Turn a refusal into an error on `form`, so that the page keeps what was typed."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, str(refusal))


def as_typed(posted: str) -> str:
    """A browser posts each line break of a text area as CR LF."""
    return posted.replace("\r\n", "\n")


def whole_numbers(posted: object) -> list[int]:
    """The ids or counts in a posted field, less any too long for the database."""
    return [int(word) for word in str(posted).split() if word.isdecimal() and len(word) <= 18]
