from django.conf import settings
from django.db import models
from django.utils import timezone

from corpus.community.models.membership import Role


class Invite(models.Model):
    project = models.ForeignKey("community.Project", models.CASCADE, related_name="invites")
    digest = models.CharField(max_length=64, unique=True)
    role = models.CharField(max_length=12, choices=Role)
    varieties = models.ManyToManyField("corpus.Variety", related_name="+")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    expires = models.DateTimeField()
    max_uses = models.PositiveIntegerField()
    uses = models.PositiveIntegerField(default=0)
    revoked = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(uses__lte=models.F("max_uses")), name="invite_within_its_cap"
            )
        ]

    def __str__(self) -> str:
        return f"{self.role} invite {self.pk}"
