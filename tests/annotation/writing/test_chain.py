import json

import pytest
from django.utils import timezone

from annotation.models import Answer, Campaign, Lease
from corpus.community.members import set_consent
from corpus.models import Text
from tests.factories import browser_of, make_campaign, make_member, make_text

FIRST, SECOND = "مو رفتم خونه.", "مو رفتُم خونه."


def test_later_steps_wait_for_acceptance_and_authors_do_not_review(chain):
    assert chain.waiting("review") == []
    chain.do("translation", text=FIRST)
    assert chain.waiting("review", chain.people["translation"]) == []
    assert chain.waiting("transliteration") == chain.waiting("sentiment") == []
    chain.do("review", verdict="accept")
    assert chain.waiting("transliteration") == chain.waiting("sentiment") == [FIRST]
    assert chain.waiting("sentiment", chain.people["translation"]) == []

    text = Text.objects.get(body=FIRST)
    assert (text.made_from, text.author) == (chain.source, chain.people["translation"].user)
    assert (text.orthography.variety_id, text.orthography_version) == ("def", 1)


def test_a_text_needs_all_its_approvals(chain_with):
    chain = chain_with(review=2)
    chain.do("translation", text=FIRST)
    chain.do("review", verdict="accept")
    assert chain.texts() == {FIRST: "unjudged"}
    chain.do("review", make_member(chain.project), verdict="accept")
    assert chain.texts() == {FIRST: "accepted"}


@pytest.mark.parametrize(("approvals", "standing"), [(1, "accepted"), (2, "unjudged")])
def test_a_correction_is_a_new_text_with_its_correctors_approval(chain_with, approvals, standing):
    chain = chain_with(review=approvals)
    chain.do("translation", text=FIRST)
    chain.do("review", verdict="correct", text=SECOND, comment="a vowel")
    assert chain.texts() == {SECOND: standing}
    assert Text.objects.get(body=SECOND).replaces.body == FIRST
    assert chain.waiting("review") == chain.waiting("review", chain.people["translation"]) == []
    page = browser_of(chain.people["translation"]).get("/feedback/").text
    assert "<del>رفتم</del><ins>رفتُم</ins>" in page
    assert "a vowel" in page
    assert chain.people["review"].user.username not in page


def test_a_correction_queues_the_later_steps_again_and_undoing_it_restores_them(chain):
    chain.do("translation", text=FIRST)
    reviewed = chain.do("review", verdict="accept")
    chain.do("transliteration", text="mo raftom khuneh.")
    chain.do("sentiment", label="neutral")

    chain.do("review", item=reviewed, verdict="correct", text=SECOND)
    assert chain.texts("transliteration") == {}
    assert chain.waiting("transliteration") == chain.waiting("sentiment") == [SECOND]
    assert Answer.objects.filter(item__text__body=FIRST, current=True).count() == 3
    own = f"/annotate/{chain.campaigns['sentiment'].id}/answers/"
    assert "stale" in browser_of(chain.people["sentiment"]).get(own).text

    chain.do("review", item=reviewed, verdict="accept")
    assert chain.texts() == {FIRST: "accepted"}
    assert list(chain.texts("transliteration")) == ["mo raftom khuneh."]
    assert chain.waiting("transliteration") == chain.waiting("sentiment") == []


def test_the_same_transliteration_may_fit_the_corrected_text(chain):
    translated = chain.do("translation", text=FIRST)
    chain.do("review", verdict="accept")
    chain.do("transliteration", text="mo raftom khuneh.")
    chain.do("translation", item=translated, text=SECOND)
    chain.do("review", verdict="accept")
    chain.do("transliteration", text="mo raftom khuneh.")
    assert Text.objects.get(role="transliteration", current=True).made_from.body == SECOND


def test_a_returned_text_goes_back_to_its_author_with_the_comment(chain):
    author = chain.people["translation"]
    chain.do("translation", text=FIRST)
    chain.do("review", verdict="return", comment="the vowel is missing")
    assert chain.texts() == {FIRST: "rejected"}
    assert "came back: 1" in browser_of(author).get("/").text
    card = browser_of(author).get(f"/annotate/{chain.campaigns['translation'].id}/").text
    assert "the vowel is missing" in card
    assert f"{FIRST}</textarea>" in card

    chain.do("translation", text=FIRST)  # right in their dialect, so unchanged
    assert chain.waiting("review") == [FIRST]
    assert chain.waiting("translation") == []
    assert "came back" not in browser_of(author).get("/").text


def test_a_returned_text_that_its_author_leaves_goes_to_someone_else(chain):
    chain.do("translation", text=FIRST)
    chain.do("review", verdict="return", comment="no")
    other = make_member(chain.project)
    assert chain.waiting("translation", other) == []
    Lease.objects.update(expires=timezone.now())
    assert chain.waiting("translation", other) == [chain.source.body]


def test_undoing_a_translation_takes_its_text_out_of_review(chain):
    item = chain.do("translation", text=FIRST)
    chain.do("translation", item=item, undo=True)
    assert (chain.texts(), chain.waiting("review")) == ({}, [])
    chain.do("translation", text=FIRST)
    assert chain.waiting("review") == [FIRST]


def test_several_translations_stand_and_no_translator_sees_anothers(chain_with):
    chain = chain_with(translation=3)
    second = make_member(chain.project, reads=["pes", "def"])
    item = chain.do("translation", text=FIRST)
    page = browser_of(second).get(f"/annotate/{chain.campaigns['translation'].id}/").text
    assert chain.source.body in page
    assert FIRST not in page

    chain.do("translation", second, text=FIRST)
    chain.do("translation", item=item, text=SECOND)
    assert set(chain.texts()) == {FIRST, SECOND}, "the second translator still stands by the first"


def test_of_two_corrections_at_once_the_first_stands_and_both_are_kept(chain_with):
    chain = chain_with(review=2)
    chain.do("translation", text=FIRST)
    other = make_member(chain.project)
    chain.waiting("review", other)
    item = chain.do("review", verdict="correct", text=SECOND)
    chain.do("review", other, item, verdict="correct", text="مو خونه رفتم.")
    assert list(chain.texts()) == [SECOND]
    assert item.answers.count() == 2
    assert chain.waiting("review", other) == [SECOND]


def test_a_transliteration_records_whether_the_draft_was_changed(project):
    make_text(project, "باد")
    campaign, people = make_campaign(project, "transliteration", overlap=2), []
    for text in ("bād", "bāde"):
        people.append(make_member(project))
        page = browser_of(people[-1]).get(f"/annotate/{campaign.id}/").text
        assert "bād</textarea>" in page
        form = {"id": f"{len(people):032}", "item": campaign.items.get().id, "text": text}
        browser_of(people[-1]).post(f"/annotate/{campaign.id}/", form)
    changed = [answer.value["draft_changed"] for answer in Answer.objects.order_by("id")]
    assert changed == [False, True]


def test_translation_is_for_samples_that_the_variety_lacks(project):
    english = make_text(project, "a house", variety="eng", translation="یک خانه")
    make_text(project, variety="def", translation="دارد")
    campaign = make_campaign(project, "translation")
    assert [item.text.body for item in campaign.items.all()] == ["یک خانه"]
    reader = make_member(project, reads=["eng"])
    page = browser_of(reader).get(f"/annotate/{campaign.id}/").text
    assert english.body in page
    assert "یک خانه" not in page


def test_a_release_holds_a_correction_only_if_all_its_authors_consent(chain, aparsin, tmp_path):
    chain.do("translation", text=FIRST)
    chain.do("review", verdict="correct", text=SECOND)

    def released(name):
        aparsin("release", "--project=study", f"--name={name}", f"--out={tmp_path / name}")
        files = (tmp_path / name / file for file in ("texts.jsonl", "answers.jsonl"))
        return str([json.loads(line) for file in files for line in file.read_text().splitlines()])

    both = released("both")
    assert SECOND in both
    assert FIRST not in both
    set_consent(member=chain.people["translation"], scopes=[])
    assert "خونه" not in released("one")


def test_a_study_is_set_up_on_one_page(project, coordinator):
    for _ in range(5):
        make_text(project, variety="pes")
    form = {"name": "Ours", "varieties": ["def", "gbz"], "at_most": 3}
    for step in ("translation", "review", "transliteration", "sentiment"):
        form |= {step: "on", f"{step}_overlap": 1}
    client = browser_of(coordinator)
    assert "has the id" in client.post("/projects/study/studies/new/", form | {"ids": "x"}).text
    client.post("/projects/study/studies/new/", form)
    sizes = {(c.variety_id, c.kind): c.size for c in Campaign.objects.all()}
    assert (sizes["def", "translation"], sizes["gbz", "translation"], len(sizes)) == (3, 3, 7)
    assert ("gbz", "transliteration") not in sizes, "it is written in Latin letters to begin with"
