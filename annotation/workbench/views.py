from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.campaigns.progress import own_progress
from annotation.kinds import kind_of
from annotation.models import Answer, Item
from annotation.queue.values import describe_answer
from annotation.workbench.access import Seat, item_of_own_turn, take_seat
from annotation.workbench.cards import cards_context
from annotation.workbench.receiving import receive_answers
from aparsin.web.forms import as_typed, whole_numbers
from aparsin.web.requests import SignedInRequest

FIRST_CARDS = 5
MORE_CARDS = 20
ANSWERS_PER_PAGE = 50
# A card's fields that say which answer this is. All others are its value.
ENVELOPE = ("id", "item", "supersedes")


def render_workbench(
    request: SignedInRequest, seat: Seat, items: list[Item], status: str, **context: Any
) -> HttpResponse:
    context |= cards_context(seat, items, refused=context.get("refused"))
    progress = own_progress(seat.user, [seat.campaign])[0]
    context |= {"progress": progress, "status": status}
    return render(request, "workbench/workbench.html", context)


def render_cards(request: SignedInRequest, seat: Seat, count: int, days: int = 0) -> HttpResponse:
    """The next cards as HTML, besides those that the device says it has."""
    besides = whole_numbers(request.POST.get("besides"))
    claim = seat.claim(count, besides=besides, days=days)
    response = render(request, "workbench/cards.html", cards_context(seat, claim.items))
    response["Claim-Status"] = claim.status
    return response


def _answer_by_form(request: SignedInRequest, seat: Seat, then: str) -> HttpResponse:
    """With scripts off, a card is a form that posts."""
    value = {key: as_typed(sent) for key, sent in request.POST.dict().items() if sent}
    value.pop("csrfmiddlewaretoken", None)
    entry: dict[str, Any] = {key: value.pop(key) for key in ENVELOPE if key in value}
    entry |= {"value": value, "rater": str(seat.user.public_id), "late": True}
    files = {entry.get("id", ""): file for file in request.FILES.getlist("file")}
    [result] = receive_answers(user=request.user, entries=[entry], files=files)
    practised = seat.campaign.items.filter(
        id__in=whole_numbers(entry.get("item")), purpose=Item.Purpose.PRACTICE
    )
    if result["status"] == "stored" and (item := practised.first()):
        expected = _("Expected: %(answer)s") % {
            "answer": kind_of(seat.campaign).describe(item.expected)
        }
        messages.info(request, f"{expected}. {item.explanation}")
    if result["status"] == "rejected":
        messages.error(request, result["reason"])
        if named := whole_numbers(entry.get("item")):
            items = [item_of_own_turn(seat.user, seat.campaign, named[0])]
            revisit = then != "workbench"
            return render_workbench(request, seat, items, "open", refused=value, revisit=revisit)
    return redirect(seat.address(then))


def workbench(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    seat = take_seat(request, campaign_id)
    if request.method == "POST":
        return _answer_by_form(request, seat, then="workbench")
    claim = seat.claim(FIRST_CARDS)
    return render_workbench(request, seat, claim.items, claim.status)


@require_POST
def more_cards(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    return render_cards(request, take_seat(request, campaign_id), MORE_CARDS)


def revisit(request: SignedInRequest, campaign_id: int, item_id: int) -> HttpResponse:
    """One card again, to change one's answer."""
    seat = take_seat(request, campaign_id)
    if request.method == "POST":
        return _answer_by_form(request, seat, then="own-answers")
    items = [item_of_own_turn(seat.user, seat.campaign, item_id)]
    return render_workbench(request, seat, items, "open", revisit=True)


def own_answers(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    seat = take_seat(request, campaign_id)
    answers = (
        seat.user.answers.filter(item__campaign=seat.campaign, current=True)
        .exclude(outcome=Answer.Outcome.UNDONE)
        .select_related("item__text__variety")
        .order_by("-id")
    )
    page = Paginator(answers, ANSWERS_PER_PAGE).get_page(request.GET.get("page"))
    kind = kind_of(seat.campaign)
    context = {
        "seat": seat,
        "campaign": seat.campaign,
        "kind": kind,
        "page": page,
        "rows": [(answer.item, describe_answer(answer, kind)) for answer in page],
    }
    return render(request, "workbench/answers.html", context)
