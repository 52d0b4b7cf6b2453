import random
from itertools import combinations

import krippendorff
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from annotation.agreement.statistics import alpha
from annotation.agreement.statistics.figures import measure_agreement

# A row for each rater and a column for each item; "-" is no label.
sheets = st.integers(1, 15).flatmap(
    lambda items: st.lists(st.text("ABCD-", min_size=items, max_size=items), min_size=2, max_size=6)
)


def rows_of(sheet):
    return [
        (item, rater, label)
        for rater, labels in enumerate(sheet)
        for item, label in enumerate(labels)
        if label != "-"
    ]


def measure(*sheet):
    return measure_agreement(rows_of(sheet))


def dense_alpha(sheet):
    data = [[np.nan if label == "-" else ord(label) for label in labels] for labels in sheet]
    return krippendorff.alpha(reliability_data=data, level_of_measurement="nominal")


def simulate(generator, items, shares, skill):
    """Three raters who give the true label with chance `skill`, or else guess. α is skill²."""
    truth, guesses = (generator.choice(list("ABC"), size, p=shares) for size in (items, (3, items)))
    return np.where(generator.random((3, items)) < skill, truth, guesses).tolist()


def test_one_label_leaves_alpha_and_kappa_undefined():
    figures = measure("PP", "PP")

    assert figures["alpha"] is figures["alpha_interval"] is figures["kappa"] is None
    assert (figures["reason"], figures["raw_agreement"]) == ("one label used", 1)
    assert figures["pairs"][0]["reason"] == "one label used"


def test_gaps_do_not_count_as_disagreement():
    figures = measure("112", "11-", "-12")

    assert (figures["alpha"], figures["kappa"], figures["kappa_pairs"]) == (1, 1, 1)
    assert figures["reason"] is None


def test_a_pair_with_no_shared_items_is_left_out_of_the_mean():
    figures = measure("1212", "12--", "--21")

    assert [(pair["n"], pair["kappa"], pair["reason"]) for pair in figures["pairs"]] == [
        (2, 1, None),
        (2, -1, None),
        (0, None, "no shared items"),
    ]
    assert (figures["kappa"], figures["kappa_pairs"]) == (0, 2)


def test_alpha_below_zero_is_not_clamped():
    figures = measure("AB", "BA")

    assert (figures["alpha"], figures["kappa"], figures["raw_agreement"]) == (-0.5, -1, 0)
    assert (figures["n"], figures["label_counts"]) == (2, {"A": 2, "B": 2})


@pytest.mark.parametrize(
    ("sheet", "reason", "defined"),
    [
        ([], "no labels", []),
        (["AB"], "one annotator", []),
        (["A-", "-B"], "no shared items", []),
        (["AAB", "AA-"], "one label used", []),
        (["AB", "B-"], "one shared item", ["alpha", "kappa"]),
        (["A-", "A-", "-B", "-B"], "one label used in each pair", ["alpha", "alpha_interval"]),
    ],
)
def test_an_undefined_figure_has_its_reason(sheet, reason, defined):
    figures = measure(*sheet)

    assert figures["reason"] == reason
    assert [f for f in ("alpha", "alpha_interval", "kappa") if figures[f] is not None] == defined


def test_two_votes_of_one_person_on_a_text_are_refused():
    with pytest.raises(ValueError, match="two votes"):
        measure_agreement([(1, "x", "A"), (1, "x", "B")])


def test_a_crowd_lists_only_the_pairs_who_met():
    rows = [(item, item + step, "AB"[item % 2]) for item in range(300) for step in (0, 1)]

    pairs = measure_agreement(rows)["pairs"]

    assert [pair["annotators"] for pair in pairs] == [[item, item + 1] for item in range(300)]


@given(sheets)
def test_alpha_and_raw_agreement_equal_their_plain_forms(sheet):
    figures = measure(*sheet)
    columns = ([label for label in column if label != "-"] for column in zip(*sheet, strict=True))
    compared = [pair for column in columns for pair in combinations(column, 2)]

    if len({label for pair in compared for label in pair}) > 1:
        assert figures["alpha"] == pytest.approx(dense_alpha(sheet))
    else:
        assert figures["alpha"] is None
    raw = np.mean([a == b for a, b in compared]) if compared else None
    assert figures["raw_agreement"] == raw


@given(sheets)
def test_kappas_equal_scikit_learns(sheet):
    figures, kappas = measure(*sheet), []
    raters = [rater for rater, labels in enumerate(sheet) if labels.strip("-")]

    for pair, (a, b) in zip(figures["pairs"], combinations(raters, 2), strict=True):
        shared = [both for both in zip(sheet[a], sheet[b], strict=True) if "-" not in both]
        assert (pair["annotators"], pair["n"]) == ([a, b], len(shared))
        if len({label for both in shared for label in both}) > 1:
            kappas.append(cohen_kappa_score(*zip(*shared, strict=True)))
            assert pair["kappa"] == pytest.approx(kappas[-1])
        else:
            assert pair["kappa"] is None
    assert figures["kappa"] == (pytest.approx(np.mean(kappas)) if kappas else None)


@given(sheets)
def test_neither_row_order_nor_the_ids_of_texts_change_a_figure(sheet):
    rows = [(f"text {99 - item}", rater, label) for item, rater, label in rows_of(sheet)]
    random.Random(1).shuffle(rows)

    assert measure_agreement(iter(rows)) == measure(*sheet)


@pytest.mark.parametrize("cells", [alpha.CELLS_AT_ONCE, 5000])
def test_the_interval_equals_that_of_resampling_item_by_item(cells, monkeypatch):
    monkeypatch.setattr(alpha, "CELLS_AT_ONCE", cells)
    generator = np.random.default_rng(1)
    sheet = np.array(simulate(generator, 80, [0.5, 0.3, 0.2], 0.7))
    sheet[2, :30] = "-"
    resampled = [dense_alpha(sheet[:, generator.integers(80, size=80)]) for _ in range(1500)]

    interval = measure(*sheet.tolist())["alpha_interval"]

    assert interval == pytest.approx(np.quantile(resampled, [0.025, 0.975]), abs=0.015)


@pytest.mark.parametrize(
    ("shares", "skill"), [([1 / 3] * 3, 0.5), ([0.5, 0.3, 0.2], 0.7), ([0.7, 0.2, 0.1], 0.9)]
)
def test_the_interval_holds_the_true_alpha_in_95_of_100_studies(shares, skill):
    generator = np.random.default_rng(2)
    studies = (measure(*simulate(generator, 100, shares, skill)) for _ in range(500))

    held = [low <= skill**2 <= high for low, high in (s["alpha_interval"] for s in studies)]

    assert 0.92 <= np.mean(held) <= 0.98
