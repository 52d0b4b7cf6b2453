"""All or nothing, and once only. The sentences and labels here are model-written."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management.base import CommandError

from annotation.importing import running
from annotation.importing.models import Import
from annotation.models import Answer, Campaign, Decision, Item
from aparsin.accounts.models import User
from corpus.community.models import Project
from corpus.models import Sample, Text, Variety
from tests import factories

LABELS = "text,annotator_1,label_1,annotator_2,label_2\n"
SHEET = LABELS + "".join(f"text {n},a,neutral,b,positive\n" for n in range(10))


def stored():
    models = Project, Variety, User, Sample, Text, Campaign, Item, Answer, Decision
    return [list(model.objects.order_by("pk").values()) for model in models]


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(running, "BATCH_SIZE", 6)
    monkeypatch.setattr(running, "CELLS_IN_MEMORY", 0)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("text,variety\na,def\nb,Elvish\n", ["row 3", "Elvish", "--variety-name"]),
        ("text,language,dialect,accent\na,Kurdish,,Yazdi\n", ["row 2", "Kurdish / Yazdi"]),
        ("text,elvish_translation\na,b\n", ["row 1", "elvish"]),
        ("text,translation\na,In English\n", ["row 2", "--translated-into"]),
        ("text,Text\na,b\n", ["row 1", "Two columns"]),
        (LABELS + "a,x,mixed,y,odd\n", ["row 2", "--labels negative,neutral,positive,mixed,odd"]),
        (LABELS + "a,,neutral,,\n", ["row 2", "annotator_1 is empty"]),
        (LABELS + "a,x,neutral,x,positive\n", ["row 2", "named twice"]),
        (LABELS + "a,x,neutral,,\na,X,positive,,\n", ["row 3", "another answer in row 2"]),
        ("text,human_original_check\na,perhaps\n", ["row 2", "perhaps"]),
        ("text,note\n" + "a long row,of words\n" * 40 + "b,c\0\n", ["row 42", "note", "U+0000"]),
        ("text\na\n" + "b" * 10_001, ["row 3", "10000"]),
        ('text,id\na,1\n"b,2\n', ["row 3", "quotation mark"]),
        ("words,id\na,1\n", ["row 1", "“text”"]),
        ("text,id\n", ["no text"]),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
def test_a_bad_file_is_named_with_row_and_cause_and_leaves_nothing(refusal, content, words):
    before = stored()
    message = refusal(SHEET, content, options="--variety new --variety-name New")
    assert message.startswith("sheet2.csv")
    assert all(word in message for word in words), message
    assert stored() == before
    assert not Import.objects.exists()


@pytest.mark.parametrize(
    ("options", "word"),
    [
        ("", "--variety CODE"),
        ("--variety xyz", "--variety-name"),
        ("--variety-name Sivandi", "needs --variety"),
        ("--variety def --labels one", "different labels"),
        ("--variety def --translated-into xyz", "xyz"),
    ],
)
def test_a_bad_option_names_the_fix(refusal, options, word):
    assert word in refusal("text\none\n", options=options)
    assert not Project.objects.exists()


def test_a_missing_file_or_a_folder_is_named(aparsin, tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(CommandError, match=path.name):
            aparsin("import", path, "--project", "study")


def test_a_dry_run_counts_as_the_import_does_and_stores_nothing(load, small_batches):
    options = "--variety new --variety-name New --labels neutral,positive"
    before = stored()
    foreseen = load(SHEET, SHEET, options=f"{options} --dry-run")
    assert stored() == before
    assert foreseen == load(SHEET, SHEET, options=options) | {"dry_run": True}
    assert [foreseen[key] for key in ("texts", "answers", "repeats")] == [10, 20, 10]


@pytest.mark.parametrize("options", ["--variety def", "--variety def --source forgotten"])
def test_a_second_import_changes_nothing(load, options):
    load(SHEET)
    before = stored()
    summary = load(SHEET, options=options)
    assert stored() == before
    assert (summary["samples"], summary["texts"], summary["answers"]) == (0, 0, 0)


def test_a_second_import_leaves_a_correction_alone(load, project):
    load(SHEET)
    old = Text.objects.get(body="text 0")
    Text.objects.filter(id=old.id).update(current=False)
    factories.make_text(project, "corrected", sample=old.sample, replaces=old)
    before = stored()
    load(SHEET)
    assert stored() == before


def test_a_changed_label_supersedes_the_earlier_one(load):
    labels = ["positive", "negative", "positive"]
    changed = [load(f"{LABELS}one,a,{label},,\n")["changed_answers"] for label in labels]
    first, second, third = answers = Answer.objects.order_by("id")
    assert changed == [0, 1, 1]
    assert [answer.supersedes for answer in answers] == [None, first.uuid, second.uuid]
    assert answers.get(current=True) == third
    assert Decision.objects.get().value == "positive"


def test_more_raters_raise_the_overlap_and_the_majority(load):
    load(f"{LABELS}one,a,neutral,,\ntwo,a,neutral,,\n")
    assert Decision.objects.count() == 2
    load(f"{LABELS}one,b,neutral,c,positive\n")
    assert Campaign.objects.get().overlap == 3
    assert Decision.objects.get().item.text.body == "one"


def test_a_rerun_completes_an_import_that_died(load, small_batches, monkeypatch):
    write_answers = running.write_answers

    def die_in_the_third_batch(**arguments):
        if Text.objects.count() > 4:
            raise OSError("the disk is full")
        write_answers(**arguments)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="full"):
        patch.setattr(running, "write_answers", die_in_the_third_batch)
        load(SHEET)
    assert (Text.objects.count(), Answer.objects.count()) == (4, 8)
    load(SHEET)
    assert (Text.objects.count(), Answer.objects.count(), Campaign.objects.get().size) == (
        10,
        20,
        10,
    )
    assert sorted(Item.objects.values_list("position", flat=True)) == list(range(1, 11))


def test_new_texts_join_an_open_campaign_unless_rejected(load, project):
    campaign = factories.make_campaign(project)
    load("text,human_original_check\ngood,yes\nbad,no\n")
    assert [item.text.body for item in campaign.items.filter(retired=False)] == ["good"]


def test_each_text_of_a_shared_sample_is_released_under_its_own_licence(load, aparsin, tmp_path):
    header = "en_sentence,translation\n"
    load(header + "Come.,one\n", options="--variety def --source first --licence MIT")
    load(header + "Come.,two\n", options="--variety smy --source second")
    aparsin("release", "--project", "study", "--name", "v1", "--out", tmp_path / "out")
    texts = map(json.loads, (tmp_path / "out/texts.jsonl").read_text().splitlines())
    assert {text["text"]: (text["source"], text["licence"]) for text in texts} == {
        "Come.": ("first", "MIT"),
        "one": ("first", "MIT"),
        "two": ("second", None),
    }


def test_two_imports_at_once_store_everything_once(site, tmp_path):
    sheet = tmp_path / "labels.csv"
    sheet.write_text(LABELS + "".join(f"text {n},a,neutral,b,positive\n" for n in range(4000)))
    with ThreadPoolExecutor() as pool:
        arguments = "import", sheet, "--project", "study", "--variety", "def"
        runs = list(pool.map(lambda _: site.run(*arguments), range(2)))
    assert [run.returncode for run in runs] == [0, 0], [run.stderr for run in runs]
    assert "aparsin adduser NAME --project study --role coordinator" in runs[0].stdout
    [row] = site.json("report", "--project", "study")["varieties"]
    assert (row["texts"]["original"], row["sentiment"]["labels"]) == (4000, 8000)
