from uuid import uuid4

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotation.queue.settling import settle_project
from corpus.models import Orthography, Text
from tests.factories import api_of, browser_of, claim, make_campaign, make_member, make_text

# Letters that normalisers like to change, and any others.
TYPED = st.text(
    st.sampled_from("یيىکكهۀةە\u200c\u200b\u200f\u064e\u0654ﻻā\u0304 \n\t۱1<&'\"")
    | st.characters(exclude_categories=["Cs"], exclude_characters="\0\r"),
    min_size=1,
).filter(str.strip)


def translating(chain):
    person, campaign = chain.people["translation"], chain.campaigns["translation"]
    return person, campaign, claim(person, campaign, 1)[0]


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(typed=TYPED, by_form=st.booleans())
def test_the_stored_text_is_the_typed_text(chain, typed, by_form):
    person, campaign = chain.people["translation"], chain.campaigns["translation"]
    entry = {"id": str(uuid4()), "item": campaign.items.get().id}
    if by_form:
        posted = typed.replace("\n", "\r\n")
        browser_of(person).post(f"/annotate/{campaign.id}/", entry | {"text": posted})
    else:
        body = {"answers": [entry | {"value": {"text": typed}}]}
        api_of(person).post("/api/v1/answers/", body, content_type="application/json")
    settle_project(project_id=chain.project.id)
    assert list(chain.texts()) == [typed.strip()]


def test_a_text_records_the_version_of_the_orthography_that_its_writer_saw(chain):
    orthography = Orthography.objects.get(is_latin_scheme=False)
    Orthography.objects.update(version=3)
    chain.do("translation", text="مو", orthography=f"{orthography.id}v2")
    assert Text.objects.get(body="مو").orthography_version == 2


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ({"text": " \n"}, "empty"),
        ({"text": "و" * 10_001}, "limit is 10000"),
        ({"text": "مو", "orthography": "999999"}, "no such orthography"),
        ({"text": "مو", "variety": "bqi"}, "must be one of: def"),
    ],
)
def test_a_bad_translation_is_refused_with_its_cause(chain, value, cause):
    person, _campaign, item = translating(chain)
    body = {"answers": [{"id": str(uuid4()), "item": item.id, "value": value}]}
    reply = api_of(person).post("/api/v1/answers/", body, content_type="application/json")
    assert cause in reply.json()["results"][0]["reason"]


def test_checks_follow_the_chosen_orthography(chain):
    person, campaign, item = translating(chain)
    rule = {"from": "ك", "to": "ک", "why": "Use the Persian kaf."}
    strict = Orthography.objects.create(
        project=chain.project, variety_id="def", name="Strict", replacements=[rule]
    )
    address, typed = f"/annotate/{campaign.id}/items/{item.id}/check/", "كتاب بردم خونه."
    page = browser_of(person).post(address, {"text": typed, "orthography": strict.id}).text
    assert 'data-fixed="کتاب بردم خونه."' in page
    permissive = Orthography.objects.filter(is_latin_scheme=False).earliest("id")
    page = browser_of(person).post(address, {"text": typed, "orthography": permissive.id}).text
    assert "finding" not in page
    assert browser_of(make_member(chain.project)).post(address, {"text": typed}).status_code == 404


def test_the_card_shows_glossary_and_dictionary_words_of_its_own_sentence(chain):
    person, campaign, _item = translating(chain)
    glossary = [
        {"term": "خانه", "translation": "حونه", "note": ""},
        {"term": "درخت", "translation": "دار", "note": ""},
    ]
    Orthography.objects.update(glossary=glossary)
    client, address = browser_of(person), f"/annotate/{campaign.id}/"
    client.post(f"{address}dictionary/", {"term": "من", "meaning": "مُو"})
    page = client.get(address).text
    assert ("حونه" in page, "مُو" in page, ">دار<" in page) == (True, True, False)
    assert "مُو" not in browser_of(chain.people["review"]).get("/projects/study/dictionary/").text


def test_similar_sentences_are_accepted_translations_of_other_samples(project, volunteer):
    def translated(source, body, standing):
        source = make_text(project, source, variety="pes")
        fields = {"role": "translation", "made_from": source, "author": author.user}
        make_text(project, body, sample=source.sample, standing=standing, **fields)

    author = make_member(project)
    translated("من دیروز به خانه رفتم", "نزدیک", "accepted")
    translated("من امشب به خانه رفتم", "ندیده", "unjudged")
    translated("باران تندی می\u200cبارد", "دور", "accepted")
    make_text(project, "من امروز به خانه رفتم", variety="pes")
    campaign = make_campaign(project, "translation")
    [item] = claim(volunteer, campaign)
    page = browser_of(volunteer).get(f"/annotate/{campaign.id}/items/{item.id}/similar/").text
    assert [body in page for body in ("نزدیک", "ندیده", ">دور<")] == [True, False, False]


def test_dialect_and_orthography_are_remembered(project):
    for _ in range(2):
        make_text(project, variety="pes")
    campaign = make_campaign(project, "translation", variety="glk", with_dialects=True)
    other = Orthography.objects.create(project=project, variety_id="glk", name="Other")
    person = make_member(project, varieties=["glk"])
    form = {"id": uuid4(), "item": claim(person, campaign)[0].id, "text": "مۊ"}
    form |= {"variety": "glk-eastern", "orthography": f"{other.id}v1"}
    page = browser_of(person).post(f"/annotate/{campaign.id}/", form, follow=True).text
    assert 'value="glk-eastern" selected' in page
    assert "selected>Other<" in page
    settle_project(project_id=project.id)
    assert Text.objects.filter(variety="glk-eastern", orthography=other).exists()
