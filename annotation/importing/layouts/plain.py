"""A text a row, with its variety, translation, source and id where the sheet has them."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.importing.layouts.base import Columns, Context, cell, plain_number
from annotation.importing.records import ORIGINAL, TRANSLATION, Record, Wording
from aparsin.errors import Refusal
from corpus.script.writing import script_of

TEXT_NAMES = ("original", "original_text", "text", "sentence", "texts", "sentences", "متن", "جمله")
TRIPLE_NAMES = (("language", "زبان"), ("dialect", "گویش"), ("accent", "لهجه"))
PERSIAN = "pes"


class Plain:
    name = "plain"
    title = gettext_lazy("Sentences")

    @staticmethod
    def fits(columns: Columns) -> bool:
        return columns.has(*TEXT_NAMES)

    def __init__(self, columns: Columns, context: Context) -> None:
        self.context = context
        self.text = columns.take(*TEXT_NAMES)
        self.variety = columns.take("variety", "گونه")
        self.triple = [i for names in TRIPLE_NAMES if (i := columns.take(*names)) is not None]
        self.translation = columns.take("translation", "ترجمه")
        self.target = columns.take("target_language")
        self.translator = columns.take("translator", "مترجم")
        self.id = columns.take("text_id", "id", "شناسه")
        self.usual_target = context.translated_into

    def read(self, cells: list[str]) -> Record | None:
        if not (body := cell(cells, self.text)):
            return None
        named = cell(cells, self.variety) or " / ".join(cells[i] for i in self.triple if cells[i])
        variety = self.context.varieties.code_of(named)
        record = Record(
            [Wording(variety, ORIGINAL, body)], outside_id=plain_number(cell(cells, self.id))
        )
        if translation := cell(cells, self.translation):
            target = self._target(cell(cells, self.target), translation)
            translator = cell(cells, self.translator)
            author = self.context.person(translator, variety) if translator else None
            record.companion = record.add(Wording(target, TRANSLATION, translation, 0, author))
        return record

    def _target(self, named: str, translation: str) -> str:
        if named:
            return self.context.varieties.code_of(named)
        if not self.usual_target and script_of(translation, usual="Arab") != "Arab":
            raise Refusal(
                _(
                    "The translation is not in Persian, and the sheet does not name its language. "
                    "Choose it on the import page, or give --translated-into CODE."
                )
            )
        self.usual_target = self.usual_target or PERSIAN
        return self.usual_target
