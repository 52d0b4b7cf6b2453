import csv
import random
import unicodedata
from collections import defaultdict
from statistics import mean

import pytest
from rapidfuzz.distance import Levenshtein

from corpus.script.alphabet import propose_alphabet
from corpus.script.checks import Context, check_text
from corpus.script.latin import draft_latin
from corpus.script.spelling import Spelling

SCHEME = Spelling("Latn", is_latin_scheme=True)
COLUMNS = {
    "def": "dezfuli",
    "bqi": "lori",
    "mzn-tonekaboni": "tonekaboni",
    "smy": "semnani",
    "sdh-kalhori": "southern_kurdish_kalhori",
    "pes-esfahani": "isfahani",
    "pes-shirazi": "shirazi",
    "haz": "hazaragi",
    "pes-yazdi": "yazdi",
}


@pytest.fixture(scope="module")
def published(public_data):
    """Each variety's texts with their transliterations."""
    with (public_data / "aparsin/translation_data.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    pairs = {code: [] for code in COLUMNS}
    for code, name in COLUMNS.items():
        for row in rows:
            pair = row[f"{name}_translation"].strip(), row[f"{name}_transliteration"].strip()
            if all(pair):
                pairs[code].append(pair)
    assert sum(map(len, pairs.values())) == 889
    return pairs


def flags(check, text, spelling, **context):
    return any(f.check == check for f in check_text(text, spelling, Context(**context)))


def without_case_and_punctuation(text):
    kept = (c for c in text.lower() if not unicodedata.category(c).startswith("P"))
    return " ".join("".join(kept).split())


def test_the_skeleton_check_tells_a_texts_transliteration_from_anothers(published):
    own, shuffled = [], []
    for pairs in published.values():
        others = random.Random(1).sample(pairs, len(pairs))
        for (text, latin), (_, other) in zip(pairs, others, strict=True):
            own.append(flags("skeleton", latin, SCHEME, transliterates=text))
            shuffled.append(flags("skeleton", other, SCHEME, transliterates=text))

    assert mean(own) <= 0.05
    assert mean(shuffled) >= 0.95


def test_drafts_pass_every_check(published):
    for code, pairs in published.items():
        for text, _ in pairs:
            assert check_text(draft_latin(text, code), SCHEME, Context(transliterates=text)) == []


def test_the_commands_drafts_are_close_to_the_published_ones(published, site):
    edits, lengths = [], []
    for code, pairs in published.items():
        texts = [" ".join(text.split()) for text, _ in pairs]
        finished = site.run(
            "transliterate", "--from", code, "--to", "latin", stdin="\n".join(texts)
        )
        drafts = finished.stdout.splitlines()
        assert drafts == [draft_latin(text, code) for text in texts]
        for draft, (_, latin) in zip(drafts, pairs, strict=True):
            draft, latin = map(without_case_and_punctuation, (draft, latin))
            edits.append(Levenshtein.distance(draft, latin))
            lengths.append(len(latin))

    assert sum(edits) / sum(lengths) <= 0.22
    assert mean(edit / length for edit, length in zip(edits, lengths, strict=True)) <= 0.22


def test_an_alphabet_proposed_from_half_an_orthography_fits_the_other_half(public_data):
    orthographies = defaultdict(list)
    for path in sorted((public_data / "parme/corpora").glob("*.tsv")):
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                orthographies[path.stem, row["orthography"]].append(row["translation"])
    large = {key: texts for key, texts in orthographies.items() if len(texts) > 1000}

    assert len(large) == 8
    for (name, orthography), texts in large.items():
        random.Random(1).shuffle(texts)
        script = "Latn" if name.endswith("zza") else "Arab"
        spelling = Spelling(script, propose_alphabet(texts[::2], script))
        assert spelling.alphabet
        assert mean(flags("alphabet", text, spelling) for text in texts[1::2]) < 0.01, orthography
