import pytest
from django.template.loader import render_to_string
from django.utils import translation

from corpus.catalogue import get_variety
from corpus.models import Orthography, Variety
from corpus.orthographies.choosing import ensure_orthographies, orthographies_for
from corpus.orthographies.findings import describe
from corpus.orthographies.starting_points import general_guidelines, starting_points
from corpus.script.checks import check_text
from corpus.script.spelling import Spelling
from corpus.script.writing import script_of


def ensure(project, code, **options):
    return ensure_orthographies(project, get_variety(code), **options)


def test_own_come_first_then_ancestors_then_dialects(project, django_assert_max_num_queries):
    for code in ("sdh-garusi", "sdh", "sdh-kalhori", "lki"):
        Orthography.objects.create(project=project, variety_id=code, name=code)
    [latin] = ensure(project, "sdh", latin=True)

    with django_assert_max_num_queries(2):
        assert [o.name for o in orthographies_for(project, "sdh-kalhori")] == ["sdh-kalhori", "sdh"]
    names = [o.name for o in orthographies_for(project, "sdh")]
    assert names == ["sdh", "sdh-garusi", "sdh-kalhori"]
    assert orthographies_for(project, "sdh-kalhori", latin=True) == [latin]


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("pes", "Persian"),
        ("pes-shirazi", "Perso-Arabic, any letter"),
        ("prs-kabuli", "Dari"),
        ("pus", "Pashto"),
        ("hac-lhon", "Kurdish in Arabic letters"),
        ("zza-central", "Kurdish in Latin letters"),
        ("tgk", "Tajik"),
        ("glk", "Perso-Arabic, any letter"),
        ("gbz", "Latin scheme"),
        ("eng", "English"),
    ],
)
def test_the_first_is_made_once_from_what_fits(project, code, name):
    [made] = ensure(project, code)
    assert (made.name, made.script) == (name, get_variety(code).script)
    with translation.override("fa"):
        assert ensure(project, code) == [made]
    assert [version.version for version in made.versions.all()] == [1]


def test_an_oral_variety_has_one_latin_scheme_for_both_uses(project):
    assert ensure(project, "gbz", latin=True) == ensure(project, "gbz")


def test_a_taken_name_does_not_stop_the_latin_scheme(project):
    Orthography.objects.create(project=project, variety_id="def", name="Latin scheme")
    assert ensure(project, "def", latin=True)[0].name == "Latin scheme 2"


def test_none_made_automatically_flags_a_communitys_letters(project):
    letters = {"Arab": "كتابي ۊڵێڤؽڌۉݩڳےٹ", "Latn": "ığüẍə", "Cyrl": "цщыь"}
    for variety in Variety.objects.exclude(code="pes").exclude(oral=True):
        [made] = ensure_orthographies(project, variety)
        assert check_text(letters[variety.script], made.spelling) == [], variety
        made.delete()


def test_arabic_kaf_is_a_fault_in_persian_alone(project):
    [finding] = check_text("كتاب", ensure(project, "pes")[0].spelling)
    assert finding.fixed == "کتاب"
    assert "Arabic kāf" in describe(finding)
    assert check_text("كتاب", ensure(project, "glk")[0].spelling) == []


@pytest.mark.parametrize("point", starting_points().values(), ids=lambda point: point.id)
def test_a_starting_point_agrees_with_itself(db, point):
    assert set(point.settled_for) <= set(point.fits)
    assert Variety.objects.filter(code__in=point.fits).count() == len(point.fits)
    spelling = Orthography(**point.content()).spelling
    for letters in [*point.keys, *(rule.right for rule in spelling.replacements)]:
        found = {finding.check for finding in check_text(letters, spelling)}
        assert not found & {"alphabet", "replacement"}, letters
    assert "language model" in point.content()["guidelines"]
    with translation.override("fa"):
        assert "مدل زبانی" in point.content()["guidelines"]
        assert script_of(str(point)) == "Arab"


@pytest.mark.parametrize("kind", ["translation", "sentiment"])
def test_general_guidelines_follow_the_interface_language(kind):
    assert script_of(general_guidelines(kind)) == "Latn"
    with translation.override("fa"):
        assert script_of(general_guidelines(kind)) == "Arab"


def test_a_mark_names_what_cannot_be_seen_and_keeps_text_as_text():
    text = "یک " * 30 + "<b> می\u200bروم و می\u200cآیم" + " دو" * 30
    [finding] = [f for f in check_text(text, Spelling()) if f.check == "invisible"]
    html = render_to_string("orthographies/marked.html", {"text": text, "finding": finding})
    assert 'dir="rtl">… یک' in html
    assert '&lt;b&gt; می<mark><bdi class="badge named">ZWSP</bdi></mark>روم و می\u200cآیم' in html
    assert html.count("دو") < 15


def test_keys_type_their_letter_and_name_an_invisible_one():
    html = render_to_string("orthographies/keys.html", {"keys": ["\u200c", "ۊ", '"']})
    assert 'data-key="\u200c"' in html and ">ZWNJ<" in html
    assert 'data-key="ۊ"' in html and 'data-key="&quot;"' in html
