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
    user.set_password(password)
    user.save(update_fields=["password"])
    user.tokens.all().delete()
    return user, issue_recovery_code(user=user)
