from django.utils.translation import gettext as _
from rest_framework import authentication, exceptions

from aparsin.accounts import secrets
from aparsin.accounts.models import User


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        try:
            return User.objects.get(tokens__digest=secrets.digest(key), is_active=True), None
        except User.DoesNotExist:
            raise exceptions.AuthenticationFailed(_("This token is not valid.")) from None
