"""Perso-Arabic words, read letter by letter."""

import re

CONSONANTS = {
    letter: sound
    for sound, letters in {
        "b": "ب",
        "p": "پ",
        "t": "تطټ",
        "s": "ثسص",
        "j": "ج",
        "ch": "چ",
        "h": "حه",
        "kh": "خ",
        "d": "دډ",
        "z": "ذزضظ",
        "r": "رڕړ",
        "zh": "ژ",
        "sh": "ش",
        "gh": "غ",
        "q": "ق",
        "f": "ف",
        "k": "کك",
        "g": "گګ",
        "l": "لڵ",
        "m": "م",
        "n": "ن",
        "v": "ڤ",
        "‘": "ع",
        "’": "ءئ",
        "ā": "اآ",
        "u": "وۊ",
        "i": "یيى",
        "a": "ە\u064e",
        "e": "ێې\u0650",
        "o": "ۆ\u064f",
    }.items()
    for letter in letters
}
WORD = re.compile("[\u0620-\u065f\u066e-\u06d3\u06d5]+")


def in_latin(text: str, language: str) -> str:
    return WORD.sub(lambda word: "".join(CONSONANTS.get(c, "") for c in word[0]).lstrip("‘’"), text)
