import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from aparsin.accounts.models import User
from aparsin.compiled import compiled_once
from corpus.community.models import Membership
from tests.factories import make_member


def members(role, user_ids, public_ids):
    found = Membership.objects.filter(role=role, user__in=user_ids, user__is_active=True)
    return found.exclude(user__public_id__in=public_ids).select_related("user").order_by("id")


compiled_members = compiled_once(members)


@pytest.fixture
def users(project):
    return [make_member(project, role=role).user for role in ("lead", "volunteer") * 4]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(role=st.sampled_from(["lead", "volunteer", "'"]), data=st.data())
def test_a_compiled_query_gives_what_the_queryset_gives(users, role, data):
    wanted, barred = (data.draw(st.lists(st.sampled_from(users))) for _ in range(2))
    arguments = role, {user.id for user in wanted}, [user.public_id for user in barred]
    rows = [(member, member.user.public_id) for member in compiled_members(*arguments)]
    assert rows == [(member, member.user.public_id) for member in members(*arguments)]


def test_a_query_that_changes_its_argument_is_refused(db):
    with pytest.raises(AssertionError, match="changes or drops"):
        compiled_once(lambda name: User.objects.filter(username__contains=name))("a")
