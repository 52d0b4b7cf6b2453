"""What holds for every check."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.script.checks import CHECKS, MOST_FINDINGS, Context, check_text
from corpus.script.invisible import INVISIBLE
from corpus.script.spelling import Replacement, Spelling

ANY = Spelling()
PERSIAN = Spelling(alphabet="اآبپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی")
RULED = Spelling(replacements=(Replacement("ة", "ت", "Persian has no ة."), Replacement("ـ", "")))
SCHEME = Spelling("Latn", is_latin_scheme=True)
NONE = Context()
LONG = "The old shepherd brought his flock down from the mountain"

# For each check: the spelling, the context, a good text, a bad one, and whether it has a fix.
EXAMPLES = {
    "replacement": (RULED, NONE, "رحمت", "رحمة", True),
    "alphabet": (PERSIAN, NONE, "کتاب", "كتاب", True),
    "mixed-scripts": (Spelling("Cyrl"), NONE, "китоб", "китoб", True),
    "invisible": (ANY, NONE, "میروم", "می\u200bروم", True),
    "respelled": (ANY, Context(earlier=("می\u200cروم",)), "می\u200cروم", "میروم", True),
    "misplaced-punctuation": (ANY, NONE, "سلام.", ".سلام", True),
    "final-punctuation": (ANY, Context(("Why?",)), "چرا؟", "چرا", True),
    "numbers": (ANY, Context(("12 goats",)), "۱۲ بز", "۲۱ بز", False),
    "copy": (ANY, Context(("من به خانه رفتم",)), "مو به هونه رهدم", "من به خانه رفتم", False),
    "length": (ANY, Context((LONG,)), "چوپان پیر گله را از کوه پایین آورد", "چوپان", False),
    "latin-letters": (SCHEME, NONE, "bārān", "bârān", True),
    "latin-hyphen": (SCHEME, NONE, "anbārhā", "anbār-hā", True),
    "latin-apostrophe": (SCHEME, Context(transliterates="شعر"), "she‘r", "she'r", True),
    "latin-qaf": (SCHEME, Context(transliterates="قلم"), "qalam", "ghalam", True),
    "skeleton": (SCHEME, Context(transliterates="کتاب"), "ketāb", "derakht", False),
}
TRICKY = "aâāIİcxgh'‘’-.?؟!۔»12٣, \n\u0304\u0654\u0651\u064eهیيكقعةـоеﷲﻻ@%" + "".join(INVISIBLE)
texts = st.text(max_size=30) | st.text(TRICKY[:45], max_size=30) | st.text(TRICKY, max_size=30)
spellings = st.sampled_from([ANY, PERSIAN, RULED, SCHEME]) | st.builds(
    Spelling,
    st.sampled_from(["Arab", "Latn", "Cyrl", "Hebr"]),
    texts,
    st.lists(st.builds(Replacement, *[st.text(TRICKY[:45], max_size=2)] * 3)).map(tuple),
    st.booleans(),
)
several = st.lists(texts, max_size=2).map(tuple)


def assert_well_formed(finding, text):
    assert 0 <= finding.start <= finding.end <= len(text)
    assert set(re.findall(r"%\((\w+)\)s", finding.message)) == set(finding.params)
    assert finding.message % finding.params
    assert finding.fixed != text


def test_every_check_has_its_own_id_and_an_example():
    assert sorted(check.id for check in CHECKS) == sorted(EXAMPLES)


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.id)
def test_a_check_passes_the_good_flags_the_bad_and_its_fix_mends_it(check):
    spelling, context, good, bad, has_fix = EXAMPLES[check.id]

    [finding] = check_text(bad, spelling, context)

    assert check.title
    assert check_text(good, spelling, context) == []
    assert finding.check == check.id
    assert_well_formed(finding, bad)
    assert finding.fixed == (good if has_fix else None)


@settings(max_examples=600)
@given(texts, spellings, st.builds(Context, several, texts, several))
def test_any_text_gets_well_formed_findings_in_order(text, spelling, context):
    findings = check_text(text, spelling, context)

    for finding in findings:
        assert_well_formed(finding, text)
    assert [f.start for f in findings] == sorted(f.start for f in findings)


def test_a_run_of_one_fault_is_capped_and_hides_no_other():
    checks = [finding.check for finding in check_text("كتاب " * 1900 + "a", PERSIAN)]

    assert checks == ["alphabet"] * MOST_FINDINGS + ["mixed-scripts"]
