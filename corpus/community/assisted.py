"""People who have no sign-in, and whose answers a lead enters for them."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aparsin.accounts.users import create_user
from aparsin.errors import Refusal
from corpus.community.access import leads_variety, led_varieties
from corpus.community.audit import log_action
from corpus.community.members import edit_profile
from corpus.community.models import Membership
from corpus.models import Variety


def assisted_by(lead: Membership) -> QuerySet[Membership]:
    people = lead.project.memberships.filter(assisted=True).select_related("user")
    led = led_varieties(lead)
    return people if led is None else people.filter(varieties__in=led).distinct()


@transaction.atomic
def save_assisted_person(
    *,
    lead: Membership,
    person: Membership | None,
    native: Iterable[Variety],
    username: str = "",
    **profile: Any,
) -> Membership:
    """They work on their mother tongues, and their consent is recorded as the lead heard it."""
    if not any(leads_variety(lead, variety.code) for variety in native):
        raise Refusal(_("Tick a mother tongue that you lead."))
    if person is None:
        user = create_user(username=username, password=None)
        person = Membership.objects.create(project=lead.project, user=user, assisted=True)
    # Another lead's varieties are not this one's to take away.
    kept = [variety for variety in person.varieties.all() if not leads_variety(lead, variety.code)]
    person.varieties.set([*native, *kept])
    edit_profile(member=person, native=native, heard_by=lead.user, **profile)
    log_action(lead, gettext_noop("Recorded spoken consent"), about=person)
    return person
