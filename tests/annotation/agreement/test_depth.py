"""The figures that help to find out why people disagree."""

from collections import Counter

import krippendorff
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from annotation.agreement.statistics.figures import measure_agreement

SHARES = [0.6, 0.25, 0.15]


def sheets(letters):
    """A row for each rater and a column for each item; "-" is no label."""
    return st.integers(1, 15).flatmap(
        lambda n: st.lists(st.text(letters, min_size=n, max_size=n), min_size=2, max_size=6)
    )


def measure(*sheet, order=()):
    rows = ((i, rater, label) for rater, row in enumerate(sheet) for i, label in enumerate(row))
    return measure_agreement((row for row in rows if row[2] != "-"), order=order)


def simulate(seed, *, people, items, overlap, habit=None):
    """People who know the true label four times in five; but person 1 has the habit, if any."""
    random = np.random.default_rng(seed)
    sheet = np.tile(random.choice(list("ABC"), items, p=SHARES), (people, 1))
    guesses = random.choice(list("ABC"), sheet.shape, p=SHARES)
    sheet = np.where(random.random(sheet.shape) < 0.8, sheet, guesses)
    if habit:
        sheet[1] = random.choice(list(habit), items)
    sheet[random.random(sheet.shape).argsort(axis=0) >= overlap] = "-"
    return measure(*sheet.tolist())


@given(sheets("ABCD-"), st.permutations("ABCDE"))
def test_ordinal_alpha_equals_krippendorffs_in_the_order_given(sheet, order):
    figures = measure(*sheet, order=order)
    ranks = [[np.nan if label == "-" else order.index(label) for label in row] for row in sheet]

    if figures["alpha"] is None:
        assert figures["ordinal_alpha"] is figures["fleiss_kappa"] is None
    else:
        expected = krippendorff.alpha(reliability_data=ranks, level_of_measurement="ordinal")
        assert figures["ordinal_alpha"] == pytest.approx(expected)


def test_a_label_outside_the_order_leaves_ordinal_alpha_undefined():
    assert measure("ABC", "ABB", order="AB")["ordinal_alpha"] is None


@given(sheets("ABCD").filter(lambda sheet: len(set("".join(sheet))) > 1))
def test_fleiss_kappa_equals_that_of_statsmodels(sheet):
    table, _ = aggregate_raters(np.array([list(row) for row in sheet]).T)

    assert measure(*sheet)["fleiss_kappa"] == pytest.approx(fleiss_kappa(table))


def test_fleiss_kappa_weighs_items_alike_whatever_their_raters():
    figures = measure("AAB", "AB-", "B--")

    observed, chance = (1 / 3 + 0) / 2, (7 / 12) ** 2 + (5 / 12) ** 2
    assert figures["fleiss_kappa"] == pytest.approx((observed - chance) / (1 - chance))
    assert figures["raters_per_item"] == [2, 3]


def test_the_weighted_mean_counts_a_pair_by_what_it_shares():
    figures = measure("ABABABAB", "ABABAB--", "------BA")

    assert (figures["kappa"], figures["overlap_weighted_kappa"]) == (0, (6 - 2) / 8)


def test_confusions_count_texts_and_share_out_the_disagreement():
    assert measure("AAAC", "BBAC", "BCAC")["confusions"] == [
        {"labels": ["A", "B"], "items": 2, "share": 3 / 5},
        {"labels": ["A", "C"], "items": 1, "share": 1 / 5},
        {"labels": ["B", "C"], "items": 1, "share": 1 / 5},
    ]


@given(sheets("ABC--"))
def test_alpha_without_a_person_equals_measuring_again_without_them(sheet):
    for person in measure(*sheet)["people"]:
        rater = person["annotator"]
        expected = measure(*sheet[:rater], *sheet[rater + 1 :])["alpha"]

        assert person["alpha_without"] == pytest.approx(expected, abs=1e-8)
        assert +Counter(person["label_counts"]) == Counter(sheet[rater].replace("-", ""))


@pytest.mark.parametrize("habit", ["ABC", "A"])
@pytest.mark.parametrize(("people", "items", "overlap"), [(3, 100, 3), (30, 1500, 3), (6, 600, 2)])
def test_the_careless_one_is_pointed_at(people, items, overlap, habit):
    studies = (
        simulate(seed, people=people, items=items, overlap=overlap, habit=habit)
        for seed in range(10)
    )

    assert [study["look_first"] for study in studies] == [1] * 10


@pytest.mark.parametrize(("people", "items", "overlap"), [(3, 30, 3), (30, 300, 3), (6, 300, 2)])
def test_among_equally_good_people_hardly_anyone_is(people, items, overlap):
    studies = (simulate(seed, people=people, items=items, overlap=overlap) for seed in range(100))

    assert sum(study["look_first"] is not None for study in studies) <= 3


@pytest.mark.parametrize(("people", "items"), [(2, 300), (3, 15)])
def test_no_one_is_pointed_at_without_a_third_person_or_enough_items(people, items):
    assert simulate(0, people=people, items=items, overlap=3, habit="ABC")["look_first"] is None
