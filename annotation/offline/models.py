import secrets
import uuid

from django.conf import settings
from django.db import models


def new_secret() -> str:
    return secrets.token_hex(32)


class OutboxKey(models.Model):
    """What a person's devices seal their outbox files with. It never changes."""

    # Files name the key and not the person, so that whoever carries one learns nothing from it.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="outbox_key")
    secret = models.CharField(max_length=64, default=new_secret)

    def __str__(self) -> str:
        return str(self.id)
