import uuid

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

validate_pseudonym = RegexValidator(
    r"^\w([\w.\-\u200c ]*\w)?\Z",
    _("Use letters and digits, with spaces, dots or hyphens between them."),
)


class User(AbstractBaseUser):
    """A pseudonym. There is no field for a real name, and none for an IP address."""

    username = models.CharField(
        _("pseudonym"), max_length=60, unique=True, validators=[validate_pseudonym]
    )
    email = models.EmailField(_("e-mail"), blank=True)
    # Names this person's outbox on a device, without saying who they are.
    public_id = models.UUIDField(default=uuid.uuid4, unique=True)
    recovery_digest = models.CharField(max_length=64, blank=True)
    is_active = models.BooleanField(default=True)
    # Runs this server and may edit its catalogue; that opens no project to them.
    is_operator = models.BooleanField(default=False)

    objects = BaseUserManager["User"]()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        constraints = [
            models.UniqueConstraint(Lower("username"), name="pseudonym_unique_in_any_case")
        ]


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"…{self.ending}"
