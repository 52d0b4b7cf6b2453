"""The public corpora give their published figures."""

from collections import Counter, defaultdict
from itertools import combinations

import pytest

from corpus.models import Text

# Samples; yes, no and unjudged for the original and for the translation; the two shares.
CRAWLED = {
    "def": (764, (762, 2, 0), (654, 110, 0), (99.738, 85.602)),
    "pes-esfahani": (294, (245, 49, 0), (244, 50, 0), (83.333, 82.993)),
    "bqi": (1040, (328, 712, 0), (329, 711, 0), (31.538, 31.635)),
    "smy": (470, (283, 187, 0), (275, 195, 0), (60.213, 58.511)),
    # Published as 65.187 and 71.048, of 563 with the row that has no text.
    "pes-shirazi": (562, (367, 187, 8), (400, 130, 32), (65.302, 71.174)),
    "sdh-kalhori": (403, (401, 2, 0), (102, 1, 300), (99.504, 25.310)),
    "mzn-tonekaboni": (437, (349, 88, 0), (280, 5, 152), (79.863, 64.073)),
    "gbz": (170, (170, 0, 0), (170, 0, 0), (100, 100)),
}
PARME_ROWS = {"bqi": 1998, "glk": 5420, "hac": 7794, "lki": 3418, "sdh": 9797, "zza": 3331}
IN_COMMON = {
    ("glk", "lki"): 437,
    ("glk", "bqi"): 39,
    ("glk", "hac"): 1957,
    ("glk", "sdh"): 488,
    ("lki", "bqi"): 1235,
    ("lki", "hac"): 723,
    ("lki", "sdh"): 1424,
    ("bqi", "hac"): 934,
    ("bqi", "sdh"): 994,
    ("hac", "sdh"): 1256,
}


def report(aparsin):
    return {row["code"]: row for row in aparsin("report", "--project", "p")["varieties"]}


def test_the_crawled_sheet(aparsin, public_data):
    sheet = public_data / "aparsin/Human_annotated_crawled_dataset.csv"
    summary = aparsin("import", sheet, "--project", "p")
    assert (summary["rows"], summary["skipped"], summary["samples"]) == (4141, 1, 4140)

    figures = report(aparsin)
    for code, (samples, *tallies, shares) in CRAWLED.items():
        found = figures[code]["validation"]
        assert found["samples"] == figures[code]["texts"]["original"] == samples
        for question, tally, share in zip(
            ("original", "translation"), tallies, shares, strict=True
        ):
            assert found[question] == dict(zip(("yes", "no", "unjudged"), tally, strict=True))
            assert round(100 * found["shares"][question]["of_all"], 3) == share

    again = aparsin("import", sheet, "--project", "p")
    assert (again["texts"], again["answers"], again["changed_answers"]) == (0, 0, 0)


def test_the_wide_sheet(aparsin, public_data):
    summary = aparsin("import", public_data / "aparsin/translation_data.csv", "--project", "p")
    texts = {code: row["texts"] for code, row in report(aparsin).items()}
    assert summary["samples"] == 100
    assert sum(map(Counter, texts.values()), Counter()) == {
        "original": 100,
        "translation": 1287,
        "transliteration": 989,
    }
    assert texts["gbz"] == {"original": 10, "translation": 0, "transliteration": 100}
    assert (texts["prs-kabuli"]["translation"], texts["pes-yazdi"]["translation"]) == (98, 90)


@pytest.mark.parametrize(
    ("name", "rows", "varieties"),
    [
        ("100_samples.xlsx", 100, 10),
        ("topic_modeling.csv", 4925, 10),
        ("language_detection_train.csv", 6259, 13),
    ],
)
def test_the_plain_sheets(aparsin, public_data, name, rows, varieties):
    summary = aparsin("import", public_data / "aparsin" / name, "--project", "p")
    assert summary["samples"] + summary["repeats"] == summary["rows"] == rows
    assert Text.objects.filter(role="original").values("variety").distinct().count() == varieties


def test_the_parme_corpora(aparsin, public_data):
    summary = aparsin("import", *(public_data / "parme/corpora").iterdir(), "--project", "p")
    assert {sheet["name"][-7:-4]: sheet["rows"] for sheet in summary["files"]} == PARME_ROWS
    assert (summary["rows"], summary["repeats"]) == (31758, 18)

    translations = Counter()
    for code, row in report(aparsin).items():
        translations[code[:3]] += row["texts"]["translation"]
    assert {code: translations[code] for code in PARME_ROWS} == PARME_ROWS | {"zza": 3313}

    samples = defaultdict(set)
    for code, sample in Text.objects.values_list("variety", "sample"):
        samples[code[:3]].add(sample)
    pairs = combinations(["glk", "lki", "bqi", "hac", "sdh"], 2)
    assert {(a, b): len(samples[a] & samples[b]) for a, b in pairs} == IN_COMMON


@pytest.mark.parametrize(
    ("language", "items", "labels", "alpha", "kappa"),
    [("hausa", 30000, 87552, 0.538360, 0.537508), ("kinyarwanda", 6001, 17877, 0.264597, 0.271259)],
)
def test_the_label_sheets(aparsin, public_data, language, items, labels, alpha, kappa):
    aparsin(
        *("import", public_data / f"afrisenti/{language}_labels.csv", "--project", "p"),
        *("--variety", language[:3], "--variety-name", language.title()),
        *("--labels", "negative,neutral,positive,mixed,indeterminate"),
    )
    found = report(aparsin)[language[:3]]["sentiment"]
    assert (found["items"], found["labels"], found["annotators"]) == (items, labels, 3)
    assert (found["alpha"], found["kappa"]) == pytest.approx((alpha, kappa), abs=5e-7)
