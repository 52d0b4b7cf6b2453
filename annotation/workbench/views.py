from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotation.campaigns.progress import own_progress
from annotation.kinds import kind_of
from annotation.models import Answer, Campaign
from annotation.queue.claiming import claim_items, with_texts
from annotation.queue.values import describe_answer
from annotation.workbench.access import campaign_for_work, item_of_own_turn, open_campaigns_for
from annotation.workbench.cards import cards_context
from annotation.workbench.receiving import receive_answers
from annotation.writing.feedback import count_returned
from aparsin.web.forms import as_typed
from aparsin.web.requests import SignedInRequest
from corpus.community.access import may_start_projects
from corpus.community.models import Membership

FIRST_CARDS = 5
MORE_CARDS = 20
ANSWERS_PER_PAGE = 50
# A card's fields that say which answer this is. All others are its value.
ENVELOPE = ("id", "item", "supersedes")


def home(request: SignedInRequest) -> HttpResponse:
    work = own_progress(request.user, open_campaigns_for(request.user))
    members = request.user.memberships.select_related("project").prefetch_related("varieties")
    members = members.order_by("id")
    context = {
        "projects": [
            (member, [row for row in work if row.campaign.project_id == member.project_id])
            for member in members
        ],
        "returned": count_returned(request.user),
        "may_start_projects": may_start_projects(request.user),
    }
    return render(request, "workbench/home.html", context)


def _page(request: SignedInRequest, campaign: Campaign, context: dict[str, Any]) -> HttpResponse:
    progress = own_progress(request.user, [campaign])[0]
    return render(request, "workbench/workbench.html", context | {"progress": progress})


def _answer_by_form(
    request: SignedInRequest, campaign: Campaign, member: Membership, then: str
) -> HttpResponse:
    """With scripts off, a card is a form that posts."""
    value = {key: as_typed(sent) for key, sent in request.POST.dict().items() if sent}
    value.pop("csrfmiddlewaretoken", None)
    entry = {key: value.pop(key) for key in ENVELOPE if key in value}
    [result] = receive_answers(user=request.user, entries=[entry | {"value": value}])
    if result["status"] != "rejected":
        return redirect(then, campaign.id)

    messages.error(request, result["reason"])
    held = with_texts(campaign.items.filter(leases__user=request.user))
    item = str(entry.get("item"))
    items = list(held.filter(id=int(item))) if item.isdecimal() else []
    if not items:
        return redirect(then, campaign.id)
    context = cards_context(campaign, member, items, refused=value)
    return _page(request, campaign, context | {"status": "open", "revisit": then != "workbench"})


def workbench(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    campaign, member = campaign_for_work(request.user, campaign_id)
    if request.method == "POST":
        return _answer_by_form(request, campaign, member, then="workbench")
    claim = claim_items(campaign_id=campaign.id, user=request.user, count=FIRST_CARDS)
    context = cards_context(campaign, member, claim.items)
    return _page(request, campaign, context | {"status": claim.status})


@require_POST
def more_cards(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    campaign, member = campaign_for_work(request.user, campaign_id)
    besides = [int(item) for item in request.POST.get("besides", "").split() if item.isdecimal()]
    claim = claim_items(
        campaign_id=campaign.id, user=request.user, count=MORE_CARDS, besides=besides
    )
    response = render(request, "workbench/cards.html", cards_context(campaign, member, claim.items))
    response["Claim-Status"] = claim.status
    return response


def revisit(request: SignedInRequest, campaign_id: int, item_id: int) -> HttpResponse:
    """One card again, to change one's answer."""
    campaign, member = campaign_for_work(request.user, campaign_id)
    if request.method == "POST":
        return _answer_by_form(request, campaign, member, then="own-answers")
    context = cards_context(campaign, member, [item_of_own_turn(request.user, campaign, item_id)])
    return _page(request, campaign, context | {"status": "open", "revisit": True})


def own_answers(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    campaign, _member = campaign_for_work(request.user, campaign_id)
    answers = (
        request.user.answers.filter(item__campaign=campaign, current=True)
        .exclude(outcome=Answer.Outcome.UNDONE)
        .select_related("item__text__variety")
        .order_by("-id")
    )
    page = Paginator(answers, ANSWERS_PER_PAGE).get_page(request.GET.get("page"))
    kind = kind_of(campaign)
    context = {
        "campaign": campaign,
        "kind": kind,
        "page": page,
        "rows": [(answer.item, describe_answer(answer, kind)) for answer in page],
    }
    return render(request, "workbench/answers.html", context)
