from annotation.models import Campaign
from corpus.models import Text
from tests.factories import browser_of, claim, make_campaign, make_member, make_text


def add(member, text, variety="def", **fields):
    form = {"text": text, "source": "my own words", "translated_into": "pes"} | fields
    return browser_of(member).post(f"/projects/study/contribute/{variety}/", form, follow=True)


def test_sentences_go_to_validation_by_someone_else(project, volunteer):
    make_text(project, "پیشین")
    page = add(volunteer, "یک\r\n\r\nدو\r\n", translation="one\r\ntwo", translated_into="eng")
    assert "sent to validation: 2" in page.text
    campaign = Campaign.objects.get(kind="validation")
    assert claim(volunteer, campaign) == []
    pairs = [
        (item.text.body, item.companion.body) for item in claim(make_member(project), campaign)
    ]
    assert pairs == [("یک", "one"), ("دو", "two")]
    add(volunteer, "سه")
    assert Campaign.objects.get().size == 3


def test_an_open_validation_campaign_takes_them_in(project, volunteer):
    make_campaign(project, "validation")
    add(volunteer, "یک")
    assert Campaign.objects.get().size == 1


def test_duplicates_are_warned_of_and_left_to_the_writer(project, volunteer):
    make_text(project, "می\u200cروم")
    page = add(volunteer, "ميروم\nتازه").text
    assert "there already" in page
    assert "ميروم\nتازه</textarea>" in page
    assert Text.objects.count() == 1
    add(volunteer, "ميروم\nتازه", duplicates="leave")
    assert Text.objects.count() == 2
    add(volunteer, "ميروم", duplicates="add")
    assert Text.objects.filter(body="ميروم").exists()


def test_bad_input_is_refused_and_stays_in_the_form(volunteer):
    page = add(volunteer, "یک\nدو", translation="one").text
    assert "Sentences: 2. Translations: 1." in page
    assert "یک\nدو</textarea>" in page
    assert "at most 200" in add(volunteer, "یک\n" * 201).text
    assert add(volunteer, "یک", variety="bqi").status_code == 404
    assert not Text.objects.exists()
