import json
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.script.checks import Context, check_text
from corpus.script.latin import draft_latin
from corpus.script.latin.letters import CONSONANTS, SHAPES, VOWELS
from corpus.script.spelling import Spelling
from tests.servers import APARSIN

CODES = ["", "pes", "sdh-kalhori", "glk", "pus", "tgk"]
TYPED = [*CONSONANTS, *VOWELS, *SHAPES, *"اآأؤئوی   \u200c\u0651\u0652\u064b\u0654-'‘،۲", "Mexico"]


@pytest.mark.parametrize(
    ("code", "text", "draft"),
    [
        ("pes", "انبار\u200cها", "anbārhā"),
        ("pes", "خانه", "khāneh"),
        ("pes", "خانه\u200cها", "khānehā"),
        ("pes", "خانهٔ ما", "khāneye mā"),
        ("pes", "کِتابِ خوب", "ketābe khub"),
        ("pes", "می\u200cخوانم", "mikhānam"),
        ("pes", "عَقْل و شِعر", "aql va she‘r"),
        ("pes", "نَقّاش", "naqqāsh"),
        ("pes", "ايران", "irān"),
        ("pes", "ﺳﻼﻡ", "salām"),
        ("ckb", "ئەو ڕۆژە", "aw rozha"),
        ("", "ئەو ڕۆژە", "aw rozha"),
        ("pus", "ښار", "shār"),
        ("tgk", "Ҷаҳон ва шеър, ЯК", "Jahān va she‘r, YAK"),
        ("pes", "آب، GPT-4؟\r\n\n۱۲٪ (Café) 👩\u200d🌾", "āb, GPT-4?\r\n\n12% (Café) 👩\u200d🌾"),
    ],
)
def test_drafts(code, text, draft):
    assert draft_latin(text, code) == draft


@settings(max_examples=500)
@given(st.lists(st.sampled_from(TYPED), max_size=20).map("".join), st.sampled_from(CODES))
def test_a_draft_keeps_the_schemes_letters_and_conventions(text, code):
    scheme = Spelling("Latn", is_latin_scheme=True)
    findings = check_text(draft_latin(text, code), scheme, Context(transliterates=text))

    assert [finding for finding in findings if finding.check != "skeleton"] == []


@given(st.text(), st.sampled_from(CODES))
def test_any_text_keeps_its_lines(text, code):
    assert draft_latin(text, code).count("\n") == text.count("\n")


def transliterate(site, given, *options):
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    return subprocess.run(
        [*APARSIN, "transliterate", *(options or ("--from", "pes", "--to", "latin"))],
        env=site.environment | ascii_locale,
        input=given,
        capture_output=True,
        timeout=120,
    )


def test_the_command_gives_a_line_for_each_in_any_locale(site):
    saved = "\ufeffآب\r\n\r\nنان\u2028داغ\r\n\r\n".encode()
    as_json = transliterate(site, "آب".encode(), "--from", "pes", "--to", "latin", "--json")

    assert transliterate(site, saved).stdout.decode() == "āb\n\nnān dāgh\n\n"
    assert transliterate(site, b"").stdout == b""
    assert json.loads(as_json.stdout) == {"lines": ["āb"]}


def test_the_command_names_what_it_refuses(site):
    for stdin, options, cause in [
        (b"", ("--from", "pes", "--to", "tgk"), b"Use --to latin"),
        (b"", ("--from", "xyz", "--to", "latin"), b"No variety has the code"),
        ("a\nآب".encode("cp1256"), (), b"line 2: not UTF-8"),
        ("آب سرد".encode("utf-16-le"), (), b"line 1: not UTF-8"),
    ]:
        refused = transliterate(site, stdin, *options)

        assert (refused.returncode, refused.stdout) == (1, b"")
        assert cause in refused.stderr
