"""Corrections among texts that share their words, or that other texts were made from."""

from annotation.models import Campaign
from annotation.queue.settling import settle_project
from corpus.models import Text
from tests.factories import answer, claim, make_campaign, make_member, make_text


def review(project, variety, body, reviewer=None, **value):
    campaign = Campaign.objects.filter(kind="review", variety=variety).first()
    campaign = campaign or make_campaign(project, "review", variety=variety)
    reviewer = reviewer or make_member(project, varieties=[variety])
    answer(reviewer, campaign.items.get(text__body=body), **value)
    settle_project(project_id=project.id)
    return reviewer


def current(variety):
    return sorted(Text.objects.filter(variety=variety, current=True).values_list("body", flat=True))


def test_an_oral_varietys_only_text_outlives_the_persian_it_came_from(project, aparsin, tmp_path):
    persian = make_text(project, "رفتم", variety="pes")
    fields = {"sample": persian.sample, "role": "transliteration", "made_from": persian}
    make_text(project, "shoe", variety="gbz", **fields)
    review(project, "pes", "رفتم", verdict="correct", text="رفتم.")
    aparsin("release", "--project=study", "--name=v1", f"--out={tmp_path}/v1")
    assert "shoe" in (tmp_path / "v1/texts.jsonl").read_text()


def test_a_correction_replaces_the_same_words_in_another_role_too(project):
    original = make_text(project, "یک")
    twin = make_text(project, "یک", sample=original.sample, role="translation")
    make_text(project, "yak", sample=original.sample, role="transliteration", made_from=twin)
    reviewer = review(project, "def", "یک", verdict="correct", text="یَک")
    assert current("def") == ["یَک"]
    review(project, "def", "یک", reviewer, undo=True)
    assert current("def") == ["yak", "یک", "یک"]


def test_undoing_a_correction_into_anothers_words_brings_the_text_back(chain_with):
    chain = chain_with(translation=2)
    chain.do("translation", text="الف")
    chain.do("translation", make_member(chain.project), text="ب")
    reviewer = review(chain.project, "def", "الف", verdict="correct", text="ب")
    assert chain.texts() == {"ب": "unjudged"}
    review(chain.project, "def", "الف", reviewer, undo=True)
    assert current("def") == ["الف", "ب"]


def test_whoever_typed_the_same_words_is_an_author_too(chain_with):
    chain = chain_with(translation=2)
    second = make_member(chain.project)
    chain.do("translation", text="الف")
    chain.do("translation", second, text="الف")
    assert chain.waiting("review", second) == []
    chain.do("review", verdict="return", comment="no")
    chain.do("translation", second, text="الف")
    assert chain.texts() == {"الف": "unjudged"}


def test_a_corrected_wording_does_not_come_back_by_itself(chain_with):
    chain = chain_with(translation=2)
    second = make_member(chain.project)
    item = chain.do("translation", text="الف")
    chain.do("translation", second, text="ب")
    chain.do("translation", second, item, text="الف")
    review(chain.project, "def", "الف", verdict="correct", text="پ")
    chain.do("translation", item=item, skip="other")
    assert "الف" not in current("def")


def test_validation_asks_about_the_corrected_translation(project, volunteer):
    make_text(project, translation="کهنه")
    validation = make_campaign(project, "validation")
    review(project, "pes", "کهنه", verdict="correct", text="تازه")
    assert claim(volunteer, validation)[0].companion.body == "تازه"
