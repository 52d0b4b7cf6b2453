"""Form fields for the parts of an orthography. `as_typed` is the reverse of each one's cleaning."""

import re
from itertools import zip_longest
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from aparsin.web.tags import number
from corpus.orthographies.notation import from_notation, to_notation
from corpus.script.bodies import UNSTORABLE

MAX_GUIDELINES = 20_000
MAX_LETTERS = 300
MAX_KEYS, MAX_KEY_LENGTH = 40, 4
MAX_RULES, MAX_RULE_LENGTH, MAX_REASON = 100, 40, 200
MAX_TERMS, MAX_GLOSSARY_LINE, MAX_GLOSSARY = 2_000, 300, 150_000
BLANK_RULES = 2
RULE_PARTS = ("from", "to", "why")
TERM_PARTS = ("term", "translation", "note")
# Not every kind of white space: a no-break space may be a key.
BETWEEN = re.compile(r"[ \t\r\n]+")
LETTER_BOX = {"rows": 2, "dir": "auto", "autocapitalize": "none", "spellcheck": "false"}

Rows = list[dict[str, str]]


def _limit(count: int, limit: int, message: str, **params: str) -> None:
    if count > limit:
        raise ValidationError(message % {"count": number(count), "limit": number(limit), **params})


def _storable(text: str) -> str:
    if found := UNSTORABLE.search(text):
        raise ValidationError(
            _("The text holds the character %(code)s, which cannot be stored.")
            % {"code": f"U+{ord(found.group()):04X}"}
        )
    return text


class LongTextField(forms.CharField):
    """Without `maxlength`, by which a browser would cut what is pasted and say nothing."""

    longest = MAX_GUIDELINES

    def clean(self, value: Any) -> Any:
        text = super().clean(value).replace("\r\n", "\n")
        _limit(len(text), self.longest, _("Characters: %(count)s. The limit is %(limit)s."))
        return text

    def as_typed(self, value: Any) -> str:
        return value


class AlphabetField(LongTextField):
    def clean(self, value: Any) -> str:
        typed = _storable(from_notation(super().clean(value)))
        small = (c.lower() if len(c.lower()) == 1 else c for c in typed)
        # People list letters with commas between them.
        alphabet = "".join(dict.fromkeys(c for c in small if not c.isspace() and c not in ",،"))
        _limit(len(alphabet), MAX_LETTERS, _("Letters: %(count)s. The limit is %(limit)s."))
        return alphabet

    def as_typed(self, value: str) -> str:
        return " ".join(map(to_notation, value))


class KeysField(LongTextField):
    def clean(self, value: Any) -> list[str]:
        typed = BETWEEN.split(super().clean(value))
        keys = list(dict.fromkeys(_storable(from_notation(key)) for key in typed if key))
        _limit(len(keys), MAX_KEYS, _("Keys: %(count)s. The limit is %(limit)s."))
        too_long = _("“%(key)s” is too long for a key, whose limit is %(limit)s characters.")
        for key in keys:
            _limit(len(key), MAX_KEY_LENGTH, too_long, key=key[:20])
        return keys

    def as_typed(self, value: list[str]) -> str:
        return " ".join(map(to_notation, value))


class GlossaryField(LongTextField):
    longest = MAX_GLOSSARY

    def clean(self, value: Any) -> Rows:
        lines = enumerate(super().clean(value).split("\n"), 1)
        terms = [self._term(line, number(place)) for place, line in lines if line.strip()]
        _limit(len(terms), MAX_TERMS, _("Terms: %(count)s. The limit is %(limit)s."))
        return terms

    def _term(self, line: str, place: str) -> dict[str, str]:
        parts = [part.strip() for part in re.split("[=\t]", line, maxsplit=2)]
        if len(parts) < 2 or not all(parts[:2]):
            raise ValidationError(
                _("Line %(line)s (“%(start)s”) needs a term, then =, then its translation.")
                % {"line": place, "start": line.strip()[:30]}
            )
        too_long = _("Line %(line)s has %(count)s characters, and the limit is %(limit)s.")
        _limit(sum(map(len, parts)), MAX_GLOSSARY_LINE, too_long, line=place)
        return dict(zip_longest(TERM_PARTS, parts, fillvalue=""))

    def as_typed(self, value: Rows) -> str:
        return "\n".join(" = ".join(filter(None, map(term.get, TERM_PARTS))) for term in value)


class RulesWidget(forms.Widget):
    """A row of boxes for each rule, and empty rows after them."""

    template_name = "orthographies/rules_widget.html"
    use_fieldset = True

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Rows:
        if not isinstance(data, QueryDict):
            return data[name]
        columns = (data.getlist(f"rule_{part}") for part in RULE_PARTS)
        removed = data.getlist("rule_removed")
        return [
            dict(zip(RULE_PARTS, row, strict=True))
            for place, row in enumerate(zip_longest(*columns, fillvalue=""), 1)
            if any(row) and str(place) not in removed
        ]

    def format_value(self, value: Any) -> Any:
        return [*(value or []), *[{}] * BLANK_RULES]


class RulesField(forms.Field):
    widget = RulesWidget

    def clean(self, value: Rows) -> Rows:
        _limit(len(value), MAX_RULES, _("Rules: %(count)s. The limit is %(limit)s."))
        rules: Rows = []
        for place, row in enumerate(value, 1):
            rules.append(self._rule(row, number(place), rules))
        return rules

    def _rule(self, row: dict[str, str], place: str, earlier: Rows) -> dict[str, str]:
        wrong, right = (_storable(from_notation(row[side])) for side in ("from", "to"))
        why = _storable(row["why"].strip())
        too_long = _("Rule %(rule)s has a box of %(count)s characters, whose limit is %(limit)s.")
        _limit(max(len(wrong), len(right)), MAX_RULE_LENGTH, too_long, rule=place)
        _limit(len(why), MAX_REASON, too_long, rule=place)
        if not wrong:
            fault = _("Rule %(rule)s does not say what to look for.")
        elif wrong == right:
            fault = _("Rule %(rule)s would change nothing: its two sides are the same.")
        elif any(rule["from"] == wrong for rule in earlier):
            fault = _("Rule %(rule)s looks for the same thing as an earlier rule.")
        else:
            return {"from": wrong, "to": right, "why": why}
        raise ValidationError(fault % {"rule": place})

    def as_typed(self, value: Rows) -> Rows:
        return [r | {side: to_notation(r[side]) for side in ("from", "to")} for r in value]
