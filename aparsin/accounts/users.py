from uuid import uuid4

from allauth.account.models import EmailAddress
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from aparsin.accounts import secrets
from aparsin.accounts.models import ApiToken, User
from aparsin.errors import Refusal


def find_user(username: str) -> User | None:
    return User.objects.filter(username__iexact=User.normalize_username(username.strip())).first()


def create_user(
    *, username: str, password: str | None, email: str = "", is_operator: bool = False
) -> User:
    """Without a password, the account cannot sign in."""
    user = User(username=User.normalize_username(username), email=email, is_operator=is_operator)
    user.set_password(password)
    user.is_active = password is not None
    try:
        user.clean_fields()
        with transaction.atomic():
            user.save()
    except ValidationError as error:
        raise Refusal(f"“{username}”: {' '.join(error.messages)}") from error
    except IntegrityError as error:
        raise Refusal(_("This pseudonym is taken. Choose another.")) from error
    return user


def issue_token(*, user: User) -> str:
    token = secrets.new_token()
    ApiToken.objects.create(user=user, digest=secrets.digest(token), ending=token[-4:])
    return token


def issue_recovery_code(*, user: User) -> str:
    """A new code, which ends the one before."""
    code = secrets.new_readable_code(groups=5)
    user.recovery_digest = secrets.digest(code)
    user.save(update_fields=["recovery_digest"])
    return code


@transaction.atomic
def recover_account(*, username: str, code: str, password: str) -> tuple[User, str]:
    """Set a new password, end the old sessions and tokens, and give the next recovery code."""
    user = find_user(username)
    if not (
        user
        and user.is_active
        and constant_time_compare(user.recovery_digest, secrets.digest(code))
    ):
        raise Refusal(_("This pseudonym and recovery code do not belong together."))
    replace_password(user=user, password=password)
    return user, issue_recovery_code(user=user)


def replace_password(*, user: User, password: str | None) -> None:
    """Sessions are tied to the password, so they end with it. The tokens go too."""
    user.set_password(password)
    user.save(update_fields=["password"])
    user.tokens.all().delete()


def close_account(*, user: User) -> None:
    user.is_active, user.recovery_digest = False, ""
    user.save(update_fields=["is_active", "recovery_digest"])
    replace_password(user=user, password=None)


def nameless() -> str:
    return f"withdrawn-{secrets.new_token(12)}"


@transaction.atomic
def erase_account(*, user: User) -> None:
    """The row stays, with nothing in it that tells whose it was."""
    close_account(user=user)
    user.username, user.email, user.public_id = nameless(), "", uuid4()
    user.last_login, user.is_operator = None, False
    user.save()
    EmailAddress.objects.filter(user=user).delete()
    for session in Session.objects.all():  # they hold the pseudonym that was typed to sign in
        if session.get_decoded().get(SESSION_KEY) == str(user.id):
            session.delete()
