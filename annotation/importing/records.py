"""What a row says, whatever its layout. Layouts make records, and the writer stores them."""

from dataclasses import dataclass, field

from corpus.models import Text

ORIGINAL = Text.Role.ORIGINAL.value
TRANSLATION = Text.Role.TRANSLATION.value
TRANSLITERATION = Text.Role.TRANSLITERATION.value

# Someone whom a sheet names: the scope that tells namesakes apart, and the name.
Person = tuple[str, str]


@dataclass(slots=True)
class Wording:
    variety: str
    role: str
    body: str
    # The index of an earlier wording of the same record.
    made_from: int | None = None
    author: Person | None = None
    orthography: str = ""


@dataclass(slots=True)
class Record:
    # The original comes first.
    wordings: list[Wording]
    # The index of the wording that the row is about, and of its translation.
    subject: int = 0
    companion: int | None = None
    outside_id: str = ""
    source: str = ""
    licence: str = ""
    # In a parallel corpus, the original alone tells which sample this is.
    parallel: bool = False
    # The columns that no layout knows. They stay with the subject.
    extra: dict[str, str] = field(default_factory=dict)
    # Kind of work → each person's answer on the subject.
    answers: dict[str, dict[Person, dict[str, str]]] = field(default_factory=dict)

    def add(self, wording: Wording) -> int:
        self.wordings.append(wording)
        return len(self.wordings) - 1

    def identity(self) -> tuple[str, ...]:
        """What makes two rows one sample. Stored keys come from it, so it must never change."""
        original = self.wordings[0]
        if self.outside_id:
            return "id", self.outside_id, original.body
        if self.parallel:
            return "parallel", original.body
        translation = "" if self.companion is None else self.wordings[self.companion].body
        return "text", original.variety, original.body, translation
