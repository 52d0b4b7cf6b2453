from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from aparsin.accounts.models import User, validate_pseudonym
from aparsin.accounts.users import find_user

AS_TYPED = {"autocapitalize": "none", "spellcheck": "false", "dir": "auto"}


def pseudonym_field(help_text: object = "") -> forms.CharField:
    return forms.CharField(
        label=_("Pseudonym"),
        max_length=60,
        validators=[validate_pseudonym],
        help_text=help_text,  # type: ignore[arg-type]
        widget=forms.TextInput(AS_TYPED | {"autocomplete": "username"}),
    )


def new_password_field() -> forms.CharField:
    return forms.CharField(
        label=_("New password"),
        strip=False,
        max_length=200,
        validators=[validate_password],
        help_text=_("At least 8 characters. A few words that you will remember are best."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )


class NewAccountForm(forms.Form):
    username = pseudonym_field(_("Choose a name that does not point to you."))
    password = new_password_field()
    email = forms.EmailField(
        label=_("E-mail"),
        required=False,
        max_length=254,
        help_text=_("Used only to reset your password. Leave it empty if it could expose you."),
    )

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if find_user(username):
            raise forms.ValidationError(_("This pseudonym is taken. Choose another."))
        return username


class RecoveryForm(forms.Form):
    username = pseudonym_field()
    code = forms.CharField(
        label=_("Recovery code"),
        max_length=60,
        widget=forms.TextInput(AS_TYPED | {"autocomplete": "off"}),
    )
    password = new_password_field()


class NewPasswordForm(forms.Form):
    password = new_password_field()


class OwnPasswordForm(forms.Form):
    """Before a step for which a borrowed phone must not be enough."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, *, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> str:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))
        return ""
