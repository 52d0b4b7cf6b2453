"""The id of a row. It says all that an upload must know, since CSV keeps nothing but cells.

Its marks catch accidents and name no one. The right to answer is checked as for any answer.
"""

import hashlib
import re
from dataclasses import astuple, dataclass
from typing import Self

from aparsin.accounts.models import User
from corpus.script.folding import fold

# It opens with a letter, so that no spreadsheet takes it for a date or a sum.
WRITTEN = re.compile(r"r(\d{1,18})-(\d{1,18})-(\d{1,9})-([0-9a-f]{8})([0-9a-f]{8})([0-9a-f]{6})")
# Spreadsheets change line breaks, and drop control characters.
BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def _mark(text: str, size: int = 4) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=size).hexdigest()


def _sentence_mark(sentence: str) -> str:
    return _mark(BLANKS.sub("", fold(sentence)))


def _draft_mark(draft: str) -> str:
    return _mark(BLANKS.sub(" ", draft).strip())


def _owner_mark(user: User, *parts: object) -> str:
    return _mark(" ".join(map(str, (user.public_id, *parts))), size=3)


@dataclass(frozen=True)
class RowId:
    campaign: int
    item: int
    # How many answers the person had given to the item when the sheet was made.
    answers: int
    sentence_mark: str
    draft_mark: str
    owner_mark: str

    @classmethod
    def new(
        cls, *, user: User, campaign: int, item: int, answers: int, sentence: str, draft: str
    ) -> Self:
        parts = (campaign, item, answers, _sentence_mark(sentence), _draft_mark(draft))
        return cls(*parts, _owner_mark(user, *parts))

    @classmethod
    def parse(cls, cell: str) -> Self | None:
        if found := WRITTEN.fullmatch(fold(cell)):
            return cls(int(found[1]), int(found[2]), int(found[3]), found[4], found[5], found[6])
        return None

    def __str__(self) -> str:
        return "r{}-{}-{}-{}{}{}".format(*astuple(self))

    def was_made_for(self, user: User) -> bool:
        return self.owner_mark == _owner_mark(user, *astuple(self)[:-1])

    def showed(self, sentence: str) -> bool:
        return self.sentence_mark == _sentence_mark(sentence)

    def opened_with(self, text: str) -> bool:
        return self.draft_mark == _draft_mark(text)
