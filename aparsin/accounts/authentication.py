from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import authentication, exceptions

from aparsin.accounts import secrets
from aparsin.accounts.models import User
from aparsin.compiled import compiled_once


@compiled_once
def _owners(digest: str) -> QuerySet[User]:
    return User.objects.filter(tokens__digest=digest, is_active=True)


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if owners := _owners(secrets.digest(key)):
            return owners[0], None
        raise exceptions.AuthenticationFailed(_("This token is not valid."))
