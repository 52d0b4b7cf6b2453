"""A page of the texts that match."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.db.models import Case, F, QuerySet, Value, When

from annotation.browsing.filters import decided_label
from annotation.browsing.sight import Sight
from corpus.models import Text

PER_PAGE = 50
# Counting stops this far past the page, so that a broad filter costs no more than a narrow one.
COUNTED_AHEAD = 2000


@dataclass(frozen=True)
class Listing:
    page: Page
    texts: list[Text]
    count: int
    samples: int
    is_whole: bool


def with_results(texts: QuerySet[Text]) -> QuerySet[Text]:
    """Add `label` and `state` to texts from a Sight, less what would sway its member."""
    return texts.annotate(
        label_withheld=F("label_hidden"),
        state_withheld=F("state_hidden"),
        label=Case(When(label_hidden=False, then=decided_label())),
        state=Case(
            When(current=False, then=Value("replaced")),
            When(set_aside=True, then=Value("aside")),
            When(state_hidden=True, then=Value("hidden")),
            default="standing",
        ),
    )


def list_texts(*, sight: Sight, matching: QuerySet[Text], page_number: int) -> Listing:
    limit = (page_number - 1) * PER_PAGE + COUNTED_AHEAD
    found = list(matching.values_list("id", "sample")[: limit + 1])
    counted = found[:limit]
    page = Paginator([text for text, _sample in counted], PER_PAGE).get_page(page_number)
    shown = with_results(sight.marked(Text.objects.filter(id__in=page.object_list)))
    return Listing(
        page=page,
        texts=list(shown.select_related("variety", "sample").order_by("variety_id", "role", "id")),
        count=len(counted),
        samples=len({sample for _text, sample in counted}),
        is_whole=len(found) <= limit,
    )
