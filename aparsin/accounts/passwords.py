from django.contrib.auth.password_validation import MinimumLengthValidator

from aparsin.web.tags import digits


class LongEnough(MinimumLengthValidator):
    """Django's rule, with its figure in the digits of the interface language."""

    def get_error_message(self) -> str:
        return digits(super().get_error_message())

    def get_help_text(self) -> str:
        return digits(super().get_help_text())
