"""The sounds of Perso-Arabic letters, and the words that their letters do not give away."""

SUKUN, SHADDA = "\u0652", "\u0651"


def _by_letter(letters_of: dict[str, str]) -> dict[str, str]:
    return {letter: sound for sound, letters in letters_of.items() for letter in letters}


CONSONANTS = _by_letter(
    {
        "b": "ب",
        "p": "پ",
        "t": "تطټٹ",
        "s": "ثسص",
        "j": "ج",
        "ch": "چ",
        "h": "حهھ",
        "kh": "خ",
        "d": "دډڈڌڎڐڏ",
        "z": "ذزضظ",
        "r": "رڕړڑ",
        "zh": "ژږ",
        "sh": "شښ",
        "gh": "غ",
        "q": "ق",
        "f": "ف",
        "k": "کكڪ",
        "g": "گګڳ",
        "l": "لڵ",
        "m": "م",
        "n": "نڼںݩ",
        "v": "ڤۋ",
        "ts": "څ",
        "dz": "ځ",
        "‘": "ع",
        "’": "ء",
    }
)
# Letters and marks that always stand for one vowel. Semnani marks its e with a double kasra.
VOWELS = _by_letter(
    {"a": "ە\u064e", "e": "ێېؽ\u0650\u064d\u065a", "o": "ۆۉ\u064f\u064c", "u": "ۊۏۇۈ"}
)
VOWELS |= {"ۍ": "ey", "\u0670": "ا"}
# Other shapes of the letters that the rules read by their place.
SHAPES = _by_letter({"ی": "يىےۑ", "ک": "ك", "ه": "ہة", "ا": "ٱ", "ه\u0654": "ۀۂ"})

# Everyday Persian words whose short vowels the rules would guess wrong.
FUNCTION_WORDS = {
    "و": "va",
    "که": "ke",
    "به": "be",
    "چه": "che",
    "نه": "na",
    "سه": "se",
    "یه": "ye",
    "یک": "yek",
    "دو": "do",
    "تو": "to",
    "رو": "ro",
    "شما": "shomā",
    "خود": "khod",
    "چرا": "cherā",
    "کجا": "kojā",
    "چطور": "chetor",
    "چون": "chon",
    "اما": "ammā",
    "مثل": "mesle",
    "برای": "barāye",
    "خیلی": "kheyli",
    "شد": "shod",
    "شده": "shodeh",
    "اول": "avval",
    "یعنی": "ya‘ni",
}
