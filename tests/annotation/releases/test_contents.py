import hashlib

import krippendorff
import pytest
from markdown_it import MarkdownIt
from sklearn.metrics import cohen_kappa_score

from corpus.community.members import imported_person, set_consent
from corpus.community.models import Project
from corpus.models import Orthography, Sample, Text
from tests.annotation.releases.reading import Fetched, release
from tests.factories import (
    answer,
    api_of,
    label_all,
    make_campaign,
    make_member,
    make_project,
    make_text,
)


def derive(text, body, role="transliteration", **fields):
    return make_text(text.project, body, sample=text.sample, role=role, made_from=text, **fields)


def test_a_line_has_the_documented_fields(project, coordinator, volunteer):
    sample = Sample.objects.create(project=project, key="k", source="tales", licence="MIT")
    original = make_text(project, "باران آمد", sample=sample)
    spelling = Orthography.objects.create(project=project, variety_id="def", name="Latin")
    written = derive(original, "baran amad", author=volunteer.user, orthography=spelling)
    label_all(volunteer, make_campaign(project), ["positive"])

    made = release(coordinator)

    shared = {"sample": "k", "variety": "def", "split": None, "standing": "unjudged"}
    assert made.texts == [
        shared
        | {"id": original.id, "role": "original", "text": "باران آمد", "orthography": None}
        | {"made_from": None, "author": None, "source": "tales", "licence": "MIT"},
        shared
        | {"id": written.id, "role": "transliteration", "text": "baran amad"}
        | {"orthography": "Latin", "made_from": original.id, "author": volunteer.alias}
        | {"source": "tales", "licence": "CC-BY-4.0"},
    ]
    assert made.answers == [
        {"text": original.id, "task": "sentiment", "annotator": volunteer.alias}
        | {"value": {"label": "positive"}, "companion": None}
    ]
    assert made.manifest["counts"] == {
        "texts": 2,
        "unjudged_texts": 2,
        "answers": 1,
        "annotators": 1,
    }
    assert "| def | 1 | 0 | 1 | 1 |" in made.card
    assert "| MIT | 1 |" in made.card and "| tales | 2 |" in made.card


def test_the_manifest_has_the_checksum_of_every_other_file(project, coordinator, volunteer):
    label_all(volunteer, make_campaign(project, texts=2), ["positive", "neutral"])
    made = release(coordinator)
    assert made.manifest["format_version"] == 1
    assert made.manifest["files"] == {
        path: {"sha256": hashlib.sha256(content).hexdigest(), "bytes": len(content)}
        for path, content in made.files.items()
        if path != "manifest.json"
    }


def test_imported_work_keeps_its_licence_and_no_one_is_named(project, coordinator, volunteer):
    volunteer.user.email, volunteer.user.username = "reed@example.org", "reedbed"
    volunteer.user.save()
    volunteer.credit_name = "Unwilling"
    volunteer.save()
    translator = imported_person(project=project, scope="sheet-scope", name="Vol_77")
    make_text(project, author=translator.user, extra={"village": "Smallplace"})
    label_all(volunteer, make_campaign(project), ["positive"])

    made = release(coordinator)

    assert (made.texts[0]["author"], made.texts[0]["licence"]) == (translator.alias, None)
    private = ["reed", "Unwilling", "Vol_77", "sheet-scope", "Smallplace", translator.user.username]
    assert [words for words in private if words in made.everything] == []


def test_consent_counts_as_it_stands(project, coordinator, volunteer):
    writer = make_member(project, consent=["name", "voice"])
    theirs = make_text(project, author=writer.user)
    crawled = make_text(project)
    campaign = make_campaign(project, options=["allow_own_texts"])
    label_all(writer, campaign, [None, "negative"])
    label_all(volunteer, campaign, ["positive", "neutral"])

    never = release(coordinator, "never")
    set_consent(member=writer, scopes=["text"])
    given = release(coordinator, "given")
    set_consent(member=writer, scopes=[])
    withdrawn = release(coordinator, "withdrawn")

    assert (given.ids, len(given.answers)) == ([theirs.id, crawled.id], 3)
    for made in (never, withdrawn):
        assert made.ids == [crawled.id]
        assert [line["value"] for line in made.answers] == [{"label": "neutral"}]
        assert writer.alias not in made.everything
        assert made.manifest["left_out"]["texts"]["no_consent"] == 1
        left_out = made.manifest["left_out"]["answers"]
        assert left_out == {
            "no_consent": 1,
            "text_left_out": 1,
            "repeated": 0,
            "person_left_out": 0,
        }


def test_another_project_lends_neither_data_nor_consent(project, coordinator):
    person = make_member(project, consent=[])
    other = make_project("other")
    there = other.memberships.create(user=person.user, credit_name="Elsewhere")
    there.varieties.add("def")
    set_consent(member=there, scopes=["text", "name"])
    label_all(there, make_campaign(other, texts=1), ["positive"])
    label_all(person, campaign := make_campaign(project, texts=1), ["positive"])

    made = release(coordinator)

    assert (made.ids, made.answers) == ([campaign.items.get().text_id], [])
    assert "Elsewhere" not in made.card


def test_rejected_texts_stay_out_with_their_transliterations(project, coordinator, volunteer):
    bad, good = (make_text(project, translation=f"ترجمه {n}") for n in range(2))
    derive(derive(bad, "latin"), "кириллица")
    for item in make_campaign(project, "validation").items.all():
        answer(volunteer, item, original="no" if item.text == bad else "yes", translation="yes")

    made = release(coordinator)

    orphan, translation = (text.derived.get(role="translation") for text in (bad, good))
    assert {text["id"]: (text["standing"], text["made_from"]) for text in made.texts} == {
        orphan.id: ("accepted", None),
        good.id: ("accepted", None),
        translation.id: ("accepted", good.id),
    }
    assert [(line["text"], line["companion"]) for line in made.answers] == [
        (good.id, translation.id)
    ]
    assert made.manifest["left_out"]["texts"] == {
        "replaced": 0,
        "rejected": 1,
        "no_consent": 0,
        "source_left_out": 2,
    }
    assert "| Texts that were rejected | 1 |" in made.card


def test_a_replaced_text_stays_out_and_a_sole_transliteration_in(project, coordinator):
    old, sole = make_text(project), make_text(project, "tanha", role="transliteration")
    Text.objects.filter(id=old.id).update(current=False)
    made = release(coordinator)
    assert (made.ids, made.manifest["left_out"]["texts"]["replaced"]) == ([sole.id], 1)


@pytest.mark.parametrize("consent", [["text"], []])
def test_a_correction_of_a_translation_needs_the_translators_consent(
    project, coordinator, volunteer, consent
):
    translator = make_member(project, consent=consent)
    derive(make_text(project), "راز من", "translation", variety="pes", author=translator.user)
    item = make_campaign(project, "validation").items.get()
    answer(volunteer, item, original="yes", translation="no", translation_correction="راز من.")

    made = release(coordinator)

    assert [line["companion"] for line in made.answers] == [None]
    assert made.answers[0]["value"]["translation"] == "no"
    assert ("راز من" in made.everything) == bool(consent)


def test_only_a_persons_latest_vote_is_released(project, coordinator, volunteer):
    first = make_campaign(project, texts=5)
    changed, skipped, reported, undone, again = first.items.order_by("id")
    answer(volunteer, changed, answer(volunteer, changed, label="negative"), label="positive")
    answer(volunteer, skipped, skip="private reason")
    answer(volunteer, reported, report="personal")
    answer(volunteer, undone, answer(volunteer, undone, label="negative"), undo=True)
    answer(volunteer, again, label="negative")
    answer(volunteer, make_campaign(project).items.get(text=again.text), label="neutral")

    made = release(coordinator)

    assert [(line["text"], line["value"]) for line in made.answers] == [
        (changed.text_id, {"label": "positive"}),
        (again.text_id, {"label": "neutral"}),
    ]
    assert made.manifest["left_out"]["answers"]["repeated"] == 1


def test_odd_characters_come_out_exactly(project, coordinator, volunteer):
    inside = '\t\n\r\x0b\x0c\x1c\x1e\x7f\x85\u2028\u2029\u200b\u200c\u202e\ufeff\\"\U0001f33f'
    bodies = [f"ي{character}ی" for character in inside]
    bodies += ["nan", "null", "007", "=1+1", "<script>", "e\u0301 \ufefb", "a\r\nb", "\\u2028"]
    for body in bodies:
        make_text(project, body)
    item = make_campaign(project, "validation").items.first()
    answer(volunteer, item, original="yes", correction=f"a{inside}b")

    made = release(coordinator)

    assert [text["text"] for text in made.texts] == bodies
    assert made.answers[0]["value"]["correction"] == f"a{inside}b"
    assert "ي\u200cی".encode() in made.files["texts.jsonl"]


def test_a_release_never_changes_and_the_same_data_gives_the_same_bytes(project, coordinator):
    campaign = make_campaign(project, texts=2, overlap=5)
    for _ in range(4):
        label_all(make_member(project), campaign, ["positive", "neutral"])
    first, second = release(coordinator, "a"), release(coordinator, "b")
    label_all(make_member(project), campaign, ["negative", "negative"])
    make_text(project)
    third = release(coordinator, "c")

    for path in ("texts.jsonl", "answers.jsonl"):
        assert first.files[path] == second.files[path] != third.files[path]
    assert Fetched(api_of(coordinator), "a").files == first.files
    order = [(line["text"], line["annotator"]) for line in first.answers]
    assert order == sorted(order)


def test_agreement_is_that_of_the_released_answers(project, coordinator):
    names = ["negative", "neutral", "positive"]
    given = [[0, 1, 2, 2, 0, 1], [0, 1, 2, 1, 0, 2]]
    campaign = make_campaign(project, texts=6)
    for labels in given:
        label_all(make_member(project), campaign, [names[label] for label in labels])
    label_all(make_member(project, consent=[]), campaign, ["neutral"] * 6)

    made = release(coordinator)

    alpha = krippendorff.alpha(given, level_of_measurement="nominal")
    [figures] = made.manifest["agreement"]
    assert figures["alpha"] == pytest.approx(alpha)
    assert figures["kappa"] == pytest.approx(cohen_kappa_score(*given))
    assert f"| def | sentiment | label | 2 | 6 | {alpha:.3f} |" in made.card


def test_credit_follows_name_consent(project, coordinator):
    member = make_member(project, consent=["name"])
    member.credit_name = "Willing Name"
    member.save()
    make_member(project, "nameless", consent=["text", "name"])

    assert release(coordinator, "a").card.endswith("to be.\n\n- Willing Name\n")
    set_consent(member=member, scopes=["text"])
    assert "Willing" not in release(coordinator, "b").everything


@pytest.mark.parametrize(
    "words",
    [
        "<script>x</script> <b>",
        "![a](/a.png) [b](/c) &amp;",
        "a | b \\| *c* _d_ __e__ `f` ~~g~~ h_i \\",
        "# one\n\n## two\u2028---",
        "1. first",
        "- - -",
        "> quoted",
    ],
)
def test_peoples_words_stay_words_in_the_card(project, coordinator, words):
    Project.objects.update(name=words, licence=words)
    member = make_member(project, consent=["name"])
    member.credit_name = words
    member.save()
    sample = Sample.objects.create(project=project, key="k", source=words, licence=words)
    make_text(project, sample=sample)

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    blocks = [token.children for token in parser.parse(release(coordinator).card) if token.children]

    shown = [parts[0].content for parts in blocks if [part.type for part in parts] == ["text"]]
    assert sum(" ".join(words.splitlines()) in block for block in shown) == 5


def test_the_card_says_when_it_is_the_demo(project, coordinator):
    real = release(coordinator, "a")
    Project.objects.update(is_demo=True)
    demo = release(coordinator, "b")
    assert "made up" in demo.card and demo.manifest["demo"]
    assert "made up" not in real.card and not real.manifest["demo"]
