from corpus.models.orthography import Orthography
from corpus.models.sample import Sample
from corpus.models.text import Text, Translation, Transliteration
from corpus.models.variety import Variety

__all__ = ["Orthography", "Sample", "Text", "Translation", "Transliteration", "Variety"]
