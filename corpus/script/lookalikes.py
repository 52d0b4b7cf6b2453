"""Letters that are typed for one another, because they look alike or a keyboard lacks one."""

import unicodedata

# For each letter, what may have been meant, the likeliest first.
MEANT = {
    "ك": "ک",
    "ڪ": "کك",
    "ک": "ك",
    "ګ": "گ",
    "گ": "ګ",
    "ي": "ی",
    "ى": "یي",
    "ے": "یي",
    "ی": "يى",
    "ې": "ێی",
    "ێ": "ؽې",
    "ؽ": "ێ",
    "ة": "هە",
    "ە": "ه",
    "ھ": "ه",
    "ہ": "هە",
    "ه": "ھ",
    "ۀ": "هە",
    "أ": "ا",
    "إ": "ا",
    "ٱ": "ا",
    "ؤ": "ۆو",
    "ۆ": "ۉۊ",
    "ۉ": "ۆ",
    "ۊ": "ۏ",
    "ۏ": "ۊ",
    "ٹ": "ټ",
    "ڈ": "ډ",
    "ڑ": "ړڕ",
    "ړ": "ڕ",
    "ڕ": "ړ",
    "ڤ": "ۋ",
    "ۋ": "ڤ",
    "ș": "ş",
    "š": "ş",
    "ş": "șš",
    "č": "ç",
    "ç": "č",
    "ə": "ǝ",
    "ǝ": "ə",
    "ʼ": "’",
    "ʾ": "’",
    "ʻ": "‘",
    "ʿ": "‘",
    "ї": "ӣ",
    "ў": "ӯ",
    "ѓ": "ғ",
    "ќ": "қ",
    "ӄ": "қ",
    "њ": "ҳ",
    "һ": "ҳ",
    "љ": "ҷ",
    "ӌ": "ҷ",
}
for _accented in ("āâáàäãă", "êēéèë", "îīíìïı", "ôōóòö", "ûūúùü"):
    MEANT |= {letter: _accented.replace(letter, "") for letter in _accented}

_LATIN, _CYRILLIC = "aceopxyABCEHKMOPTX", "асеорхуАВСЕНКМОРТХ"
TWINS_IN = {
    "Cyrl": dict(zip(_LATIN, _CYRILLIC, strict=True)),
    "Latn": dict(zip(_CYRILLIC + "әӘ", _LATIN + "əƏ", strict=True)),
}


def look_alike(letter: str, alphabet: frozenset[str]) -> str | None:
    """What the alphabet has in place of this small letter."""
    # Text copied from a PDF holds a letter's joined shapes as characters of their own.
    plain = unicodedata.normalize("NFKC", letter)
    if plain != letter and alphabet.issuperset(plain):
        return plain
    return next((other for other in MEANT.get(plain, "") if other in alphabet), None)
