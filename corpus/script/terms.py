"""Finding a glossary's terms in sentences."""

import re
from collections.abc import Iterable

from corpus.script.folding import fold
from corpus.script.invisible import ZWNJ

TOKEN = re.compile(r"\w+")


def terms_in(sentences: Iterable[str], terms: Iterable[str]) -> set[str]:
    """The terms, as given, that stand in a sentence as whole words, however loosely typed."""
    # A line each, so that no term is found across two sentences.
    lines = "\n".join(form for sentence in sentences for form in _forms(sentence))
    return {term for term in terms if any(form in lines for form in _forms(term))}


def _forms(text: str) -> set[str]:
    """A ZWNJ is read both as nothing and as a space, so کتاب is found in its plural."""
    readings = (TOKEN.findall(fold(reading)) for reading in {text, text.replace(ZWNJ, " ")})
    return {f" {' '.join(words)} " for words in readings if words}
