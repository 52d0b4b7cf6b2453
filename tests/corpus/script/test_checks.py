import pytest

from corpus.script.checks import Context, check_text
from corpus.script.spelling import Replacement, Spelling

LETTERS = "اآبپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی"
ANY, PERSIAN, LATIN = Spelling(), Spelling(alphabet=LETTERS), Spelling("Latn")
SCHEME = Spelling("Latn", is_latin_scheme=True)


def found(text, spelling=ANY, **context):
    findings = check_text(text, spelling, Context(**context))
    return [(f.check, text[f.start : f.end], f.fixed) for f in findings]


def with_rule(wrong, right, **fields):
    return Spelling(replacements=(Replacement(wrong, right),), **fields)


def test_a_look_alike_is_named_by_its_code_and_offered_only_where_it_is_not_allowed():
    [finding] = check_text("كتاب", PERSIAN)

    assert finding.params == {"letter": "ك (U+0643)", "right": "ک (U+06A9)"}
    assert found("كتاب", Spelling(alphabet=LETTERS + "ك")) == found("كتاب", ANY) == []


@pytest.mark.parametrize(
    ("text", "span", "fixed"),
    [("ﻻله", "ﻻ", "لاله"), ("سـر", "ـ", "سر"), ("سَر", "َ", "سر"), ("دڵ", "ڵ", None)],
)
def test_what_is_outside_the_alphabet(text, span, fixed):
    assert found(text, PERSIAN) == [("alphabet", span, fixed)]


def test_capitals_and_combining_accents_count_as_their_letter():
    spelling = Spelling("Latn", "āabi")

    assert found("Āb A\u0304B ba\u0304 İ", spelling) == []
    assert found("A\u0302b", spelling) == [("alphabet", "A\u0302", "Āb")]


def test_a_rule_and_the_alphabet_give_one_finding_for_one_letter():
    assert found("كم", with_rule("ك", "ک", alphabet=LETTERS)) == [("replacement", "ك", "کم")]


def test_a_rule_leaves_alone_the_right_form_that_contains_the_wrong_one():
    assert found("دوور", with_rule("و", "وو")) == []
    assert found("دور", with_rule("و", "وو")) == [("replacement", "و", "دوور")]
    assert found("Shab", with_rule("h", "sh", script="Latn")) == []


def test_a_rule_covers_its_capital():
    assert found("Xar", with_rule("x", "kh", script="Latn")) == [("replacement", "X", "Khar")]


def test_a_latin_name_is_marked_in_place_unless_the_source_has_it():
    text = "من GPT-4 را دیدم."

    assert found(text) == [("mixed-scripts", "GPT", None)]
    assert found(text, sources=("I saw GPT-4.",)) == []


def test_a_phrase_left_in_the_sources_script_is_one_finding():
    assert found("man به خانه raftam", LATIN, sources=("من به خانه رفتم",)) == [
        ("mixed-scripts", "به خانه", None)
    ]


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("می\u200cروم", []),
        ("👩\u200d🌾 ه\u200d.ش", []),
        ("می\u200c\u200cروم", ["می\u200cروم"]),
        ("می\u200c روم", ["می روم"]),
        ("می \u200cروم", ["می روم"]),
        ("می\u200bروم", ["میروم"]),
        ("می\u200c\u200fروم", ["می\u200cروم"]),
        ("می\u00a0روم", ["می روم"]),
    ],
)
def test_invisible_characters(text, fixed):
    assert [fix for _, _, fix in found(text)] == fixed


@pytest.mark.parametrize(
    ("text", "source", "fixed"),
    [
        ("چرا؟", "Why?", []),
        ("سلام۔", "Hello.", []),
        ("خب،", "Well,", []),
        ("خب؛", "Well;", []),
        ("۵٪", "5%", []),
        ("«سلام!»", "Hello.", []),
        ("...سلام", "Hello", []),
        ("سلام", "Hello.", ["سلام."]),
        ("چرا.", "Why?", ["چرا؟"]),
        (".سلام", "Hello.", ["سلام."]),
        ("؟ چرا؟", "Why?", ["چرا؟"]),
    ],
)
def test_final_punctuation(text, source, fixed):
    assert [fix for _, _, fix in found(text, sources=(source,))] == fixed


def test_either_sources_punctuation_will_do():
    assert found("سلام", sources=("Hello.", "درود")) == []


def test_a_writer_who_always_leaves_out_full_stops_is_told_only_of_questions():
    habit = ("او به خانه رفت",) * 10

    assert found("سلام", sources=("Hello.",), earlier=habit) == []
    assert found("چرا", sources=("Why?",), earlier=habit) == [("final-punctuation", "", "چرا؟")]
    assert found("سلام", sources=("Hello.",), earlier=("خانه",) * 10) != []


@pytest.mark.parametrize(
    ("text", "source", "spans"),
    [
        ("۱۲۰۰ و ٣٫٥", "3.5 and 1,200", []),
        ("۲ بز", "two goats", []),
        ("۵٫۳ بز", "3.5 goats", ["۵٫۳"]),
        ("۲ بز و ۷ میش", "2 goats", ["۷"]),
        ("بزها", "12 goats", [""]),
    ],
)
def test_numbers(text, source, spans):
    assert found(text, sources=(source,)) == [("numbers", span, None) for span in spans]


def test_a_short_sentence_or_one_with_its_own_vowel_marks_is_no_copy():
    assert found("سلام دوست من", sources=("سلام دوست من",)) == []
    assert found("من به خانه رفتُم", sources=("من به خانه رفتم",)) == []


@pytest.mark.parametrize(
    ("text", "earlier", "fixed"),
    [
        ("اطاقها", ("اتاقها",), ["اتاقها"]),
        ("اُطاقها", ("اتاقها",), ["اُتاقها"]),
        ("اطاقها", ("اتاقها", "دو اطاقها،"), []),
        ("اُتاقها", ("اتاقها",), []),
        ("حیاط", ("حیات",), []),
    ],
)
def test_a_word_spelled_another_way_before(text, earlier, fixed):
    assert [fix for _, _, fix in found(text, earlier=earlier)] == fixed


def test_two_endings_that_the_alphabet_tells_apart_are_two_words():
    assert found("ملګري", Spelling(alphabet="ملګریي"), earlier=("ملګری",)) == []


@pytest.mark.parametrize(
    ("text", "original", "expected"),
    [
        ("Áb", "آب", [("latin-letters", "Á", "Āb")]),
        ("a\u0302b", "آب", [("latin-letters", "a\u0302", "āb")]),
        ("A\u0304b", "آب", []),
        ("cam", "کم", [("latin-letters", "c", None)]),
        ("bəd", "بد", [("alphabet", "ə", None)]),
        ("‘aql", "عقل", [("latin-apostrophe", "‘", "aql")]),
        ("mas'ul", "مسئول", [("latin-apostrophe", "'", "mas’ul")]),
        ("bāghe ghashang", "باغ قشنگ", [("latin-qaf", "gh", "bāghe qashang")]),
        ("rāhe Mexico", "راه Mexico", []),
        ("Tehrān-Karaj", "تهران-کرج", []),
        ("bachcheh", "بچه", []),
    ],
)
def test_the_latin_schemes_conventions(text, original, expected):
    assert found(text, SCHEME, transliterates=original) == expected


def test_other_latin_orthographies_are_not_held_to_the_scheme():
    assert found("xwe-bi-xwe cî 'erd", LATIN) == []
