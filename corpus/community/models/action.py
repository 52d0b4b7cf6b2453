from django.conf import settings
from django.db import models
from django.utils import timezone


class Action(models.Model):
    """One entry of a project's audit log.

    People stand in it only as references, so that a withdrawal leaves no name behind.
    """

    project = models.ForeignKey("community.Project", models.CASCADE, related_name="actions")
    # None for a command run on the server.
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    # In English, and translated when it is shown.
    verb = models.CharField(max_length=100)
    about = models.ForeignKey("community.Membership", models.PROTECT, null=True, related_name="+")
    detail = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.verb
