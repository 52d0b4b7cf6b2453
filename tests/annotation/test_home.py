import re

from annotation.models import Lease
from tests.factories import answer, browser_of, make_campaign


def leading_to(member):
    page = browser_of(member).get("/").text
    return [int(found) for found in re.findall(r'primary" href="/annotate/(\d+)/"', page)]


def test_it_leads_to_where_one_left_off_and_then_to_what_is_left(project, volunteer):
    sentiment = make_campaign(project, texts=2)
    validation = make_campaign(project, "validation")
    assert leading_to(volunteer) == [validation.id]
    first, second = sentiment.items.all()
    answer(volunteer, first, label="neutral")
    assert leading_to(volunteer) == [sentiment.id]
    answer(volunteer, second, label="neutral")
    assert leading_to(volunteer) == [validation.id]
    assert not Lease.objects.filter(state="held").exists()
    for item in validation.items.all():
        answer(volunteer, item, original="yes")
    page = browser_of(volunteer).get("/").text
    assert "Nothing is waiting" in page
    assert "<dt>Sentiment</dt><dd>2</dd>" in page


def test_a_paused_member_is_told_so_and_offered_no_work(project, volunteer):
    make_campaign(project, texts=1)
    volunteer.paused = True
    volunteer.save()
    page = browser_of(volunteer).get("/").text
    assert "has paused your work" in page
    assert "/annotate/" not in page
