from django.db import models


class ResetLink(models.Model):
    """Lets a locked-out member set a new password, once. A newer link ends it."""

    member = models.OneToOneField("community.Membership", models.CASCADE, related_name="+")
    given_by = models.ForeignKey("community.Membership", models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    # A digest of the password's hash at the time, so that any change of password ends the link.
    password_digest = models.CharField(max_length=64)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"reset link {self.pk}"
