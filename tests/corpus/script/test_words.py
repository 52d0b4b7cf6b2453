from hypothesis import given
from hypothesis import strategies as st

from corpus.script.alphabet import propose_alphabet
from corpus.script.difference import difference
from corpus.script.terms import terms_in


def test_a_proposed_alphabet_has_the_scripts_small_letters_and_marks():
    assert propose_alphabet(["بَد، ۲ GPT", "آب\u200c"], "Arab") == "آبدَ"
    assert propose_alphabet(["Ba\u0304d آب!"], "Latn") == "bdā"
    assert propose_alphabet([], "Arab") == ""


def test_a_slip_of_the_finger_stays_out_of_a_proposed_alphabet():
    assert propose_alphabet(["کم"] * 1500 + ["كم"], "Arab") == "مک"


def test_terms_are_found_as_whole_words_however_they_are_typed():
    sentences = ["The Water mill.", "كتاب\u200cها را میخوانم"]
    present = {"water mill", "کتاب", "می\u200cخوانم"}

    assert terms_in(sentences, [*present, "mil", "mill کتاب", "", "?"]) == present


def test_a_difference_is_by_whole_words_and_phrases():
    assert difference("او دیروز می\u200cرفت.", "او امروز می\u200cرود.") == [
        ("same", "او "),
        ("removed", "دیروز می\u200cرفت"),
        ("added", "امروز می\u200cرود"),
        ("same", "."),
    ]


@given(*[st.text("ab .\n\u200cبَ") | st.text()] * 2)
def test_a_difference_holds_both_texts_exactly(old, new):
    parts = difference(old, new)

    assert "".join(part for change, part in parts if change != "added") == old
    assert "".join(part for change, part in parts if change != "removed") == new
