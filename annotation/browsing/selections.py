"""Acting on many texts at once."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation.browsing.listing import with_results
from annotation.deciding.texts import set_texts_aside
from aparsin.bulk import batches, taking_turns
from aparsin.errors import Refusal
from aparsin.web.tags import number
from corpus.community.models import Membership
from corpus.models import Text
from corpus.tables.writing_out import to_csv
from corpus.texts import in_use

MOST_CHANGED = 5000
MOST_IN_A_STUDY = 20_000
MOST_DOWNLOADED = 100_000
CSV_COLUMNS = {
    "sample": "sample__key",
    "variety": "variety",
    "role": "role",
    "text": "body",
    "state": "state",
    "label": "label",
    "source": "sample__source",
    "licence": "sample__licence",
}


def _check_size(texts: QuerySet[Text], most: int) -> None:
    size = texts.values("id")[: most + 1].count()
    if not size:
        raise Refusal(_("Tick at least one text first."))
    if size > most:
        raise Refusal(
            _("This takes at most %(most)s texts at once. Narrow the filters.")
            % {"most": number(most)}
        )


def set_selection_aside(*, by: Membership, texts: QuerySet[Text], aside: bool) -> int:
    _check_size(texts, MOST_CHANGED)
    turns = taking_turns(batches(list(texts.values_list("id", flat=True)), 500))
    return sum(set_texts_aside(by=by, text_ids=ids, aside=aside) for ids in turns)


def sample_keys(texts: QuerySet[Text]) -> list[str]:
    """Of the samples that a study could take."""
    _check_size(texts, MOST_IN_A_STUDY)
    keys = texts.filter(in_use()).values_list("sample__key", flat=True)
    if not keys:
        raise Refusal(_("None of these texts is in use, so a study cannot take them."))
    return list(dict.fromkeys(keys))


def selection_as_csv(texts: QuerySet[Text]) -> bytes:
    _check_size(texts, MOST_DOWNLOADED)
    rows = with_results(texts).values_list(*CSV_COLUMNS.values())
    return to_csv(list(CSV_COLUMNS), rows.iterator(5000)).encode("utf-8-sig")
