import pytest

from corpus.script.folding import fold
from corpus.script.writing import script_of


@pytest.mark.parametrize(
    ("text", "script"),
    [
        ("si che?", "Latn"),
        ("هوا سړه ده.", "Arab"),
        ("WhatsApp را بستم", "Arab"),
        ("The word سلام means peace", "Latn"),
        ("Салом, ҷаҳон", "Cyrl"),
    ],
)
def test_a_text_is_in_the_script_of_most_of_its_words(text, script):
    assert {script_of(text, usual) for usual in ("Arab", "Latn")} == {script}


def test_a_text_without_letters_follows_its_variety():
    assert [script_of("5+4+3", usual) for usual in ("Arab", "Latn")] == ["Arab", "Latn"]


@pytest.mark.parametrize(
    ("one", "other"),
    [("می\u200cروم", "ميروم"), ("كِتاب", "کتاب"), ("۱۲ Bar", "12  bar"), ("ﻛﺘﺎﺏ", "کتاب")],
)
def test_folding_ignores_how_a_word_was_typed(one, other):
    assert fold(one) == fold(other)
    assert fold(one) != fold(other + "ا")
