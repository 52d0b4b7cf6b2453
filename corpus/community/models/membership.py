from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from aparsin.accounts.secrets import new_token


class Role(models.TextChoices):
    VOLUNTEER = "volunteer", _("Volunteer")
    LEAD = "lead", _("Variety lead")
    COORDINATOR = "coordinator", _("Coordinator")


# Members who take part, with a sign-in or with help; not those known only from a sheet.
TAKING_PART = models.Q(user__is_active=True) | models.Q(assisted=True)


def new_alias() -> str:
    return f"p-{new_token(8)}"


class Membership(models.Model):
    project = models.ForeignKey("community.Project", models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=12, choices=Role, default=Role.VOLUNTEER)
    # Releases use this and never the sign-in name, which a person may also use elsewhere.
    alias = models.CharField(max_length=20, default=new_alias)
    # How to credit them, where they consent to be named.
    credit_name = models.CharField(max_length=200, blank=True)
    varieties = models.ManyToManyField("corpus.Variety", related_name="+")
    native = models.ManyToManyField("corpus.Variety", related_name="+")
    reads = models.ManyToManyField("corpus.Variety", related_name="+")
    # For a person known only from a sheet: where from, and what the sheet calls them.
    import_scope = models.CharField(max_length=300, blank=True)
    imported_as = models.CharField(max_length=200, blank=True)
    # Has no sign-in, and works with a lead beside them or on a call.
    assisted = models.BooleanField(default=False)
    # Is handed no new work. What they have answered still comes in.
    paused = models.BooleanField(default=False)
    # Why their answers count nowhere, if so. Releases give this reason.
    left_out_because = models.CharField(max_length=300, blank=True)
    joined = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "user"], name="member_once"),
            models.UniqueConstraint(fields=["project", "alias"], name="alias_once"),
            models.UniqueConstraint(
                fields=["project", "import_scope", "imported_as"],
                condition=~models.Q(import_scope=""),
                name="imported_person_once",
            ),
        ]

    def __str__(self) -> str:
        return self.imported_as or self.user.username

    @property
    def coordinates(self) -> bool:
        return self.role == Role.COORDINATOR

    @property
    def leads(self) -> bool:
        return self.role in (Role.LEAD, Role.COORDINATOR)
