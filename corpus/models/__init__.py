from corpus.models.dictionary import DictionaryEntry
from corpus.models.orthography import Orthography, OrthographyVersion
from corpus.models.recording import Recording
from corpus.models.sample import Sample
from corpus.models.selection import Selection
from corpus.models.text import Text, Translation, Transliteration
from corpus.models.variety import Variety

__all__ = [
    "DictionaryEntry",
    "Orthography",
    "OrthographyVersion",
    "Recording",
    "Sample",
    "Selection",
    "Text",
    "Translation",
    "Transliteration",
    "Variety",
]
