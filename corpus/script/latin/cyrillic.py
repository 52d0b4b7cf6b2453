"""Tajik Cyrillic, which writes every vowel."""

import re
import unicodedata

SOUNDS = dict(zip("абвгдезиӣйкқлмнопрстуӯфҳҷъэы", "abvgdeziiykqlmnāprstuofhj‘ei", strict=True))
SOUNDS |= {"ғ": "gh", "ж": "zh", "х": "kh", "ч": "ch", "ш": "sh", "ц": "ts", "щ": "shch"}
SOUNDS |= {"ё": "yā", "ю": "yu", "я": "ya", "ь": ""}
GLIDE_BEFORE_E = re.compile("(?<![бвгғджзйкқлмнпрстфхҳчҷшцщъ])е")
GLIDE_BEFORE_I = re.compile("(?<=[аеёиӣоуӯэюяь])[иӣ]")
WORD = re.compile("[\u0400-\u0481\u048a-\u052f][\u0400-\u052f\u0300-\u036f]*")


def in_latin(text: str) -> str:
    return WORD.sub(lambda found: _word(found[0]), text)


def _word(word: str) -> str:
    letters = unicodedata.normalize("NFC", word).lower().replace("\u0301", "")
    letters = GLIDE_BEFORE_I.sub("йи", GLIDE_BEFORE_E.sub("йе", letters))
    latin = "".join(SOUNDS.get(letter, letter) for letter in letters).lstrip("‘")
    if word.isupper() and len(word) > 1:
        return latin.upper()
    return latin.capitalize() if word[0].isupper() else latin
