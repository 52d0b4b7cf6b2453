"""What counts as a word: letters, with the vowel marks and joiners that go with them."""

import re

MARKS = "\u0300-\u036f\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06e4\u08e3-\u08ff"
LETTER = r"[^\W\d_]"
WORD = re.compile(f"{LETTER}+(?:[{MARKS}]+{LETTER}*|\u200c+{LETTER}+)*")
