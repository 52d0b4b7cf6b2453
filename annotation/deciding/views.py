from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from annotation.campaigns.access import overseen_campaigns
from annotation.deciding import disputes
from annotation.deciding.remarks import deal_with_remark, remarks_for
from annotation.kinds import kind_of
from annotation.models import Answer, Decision
from annotation.queue.claiming import with_texts
from annotation.queue.values import describe_answer
from aparsin.errors import Refusal
from aparsin.web.forms import as_typed, whole_numbers
from aparsin.web.requests import SignedInRequest
from corpus.community.access import project_page
from corpus.community.models import Membership, Role
from corpus.models import Variety
from corpus.script.difference import difference

PER_PAGE = 25


@project_page(Role.LEAD)
def next_dispute(request: SignedInRequest, member: Membership) -> HttpResponse:
    waiting = disputes.disputes_for(member)
    if variety := request.GET.get("variety", ""):
        waiting = waiting.filter(text__variety=variety)
    ids = sorted(waiting.values_list("id", flat=True))
    [after, *_] = whole_numbers(request.GET.get("after")) or [0]
    context = {"member": member, "count": len(ids), "variety": variety}
    if ids:
        chosen = next((item for item in ids if item > after), ids[0])
        item = with_texts(waiting).select_related("campaign__project", "clip").get(id=chosen)
        kind = kind_of(item.campaign)
        context |= {
            "item": item,
            "kind": kind,
            "questions": disputes.open_questions(item),
            "clip": kind.clips(item.campaign, member, [item]).get(item.id),
        }
    return render(request, "deciding/disputes.html", context)


@require_POST
@project_page(Role.LEAD)
def rule(request: SignedInRequest, member: Membership, item_id: int) -> HttpResponse:
    item = get_object_or_404(disputes.overseen_items(member), id=item_id)
    query = {"variety": request.POST.get("variety", ""), "after": item.id}
    try:
        if "reopen" in request.POST:
            disputes.reopen_dispute(by=member, item=item)
            query["after"] = item.id - 1
        elif "another" in request.POST:
            disputes.ask_another_rater(by=member, item=item)
        else:
            note = as_typed(request.POST.get("note", ""))
            disputes.settle_dispute(by=member, item=item, ruling=request.POST.dict(), note=note)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        query["after"] = item.id - 1
    return redirect(f"{reverse('disputes', args=[member.project.slug])}?{urlencode(query)}")


@project_page(Role.LEAD)
def rulings(request: SignedInRequest, member: Membership) -> HttpResponse:
    made = Decision.objects.filter(by__isnull=False, item__campaign__in=overseen_campaigns(member))
    made = made.select_related("by", "item__text__variety", "item__campaign").order_by("-id")
    page = Paginator(made, PER_PAGE).get_page(request.GET.get("page"))
    rows = [(d, kind_of(d.item.campaign).describe({d.question: d.value})) for d in page]
    return render(request, "deciding/rulings.html", {"member": member, "page": page, "rows": rows})


def _shown(answer: Answer, varieties: dict[str, Variety]) -> dict[str, object]:
    item, value = answer.item, answer.value
    proposed = ((item.text, "correction"), (item.companion, "translation_correction"))
    return {
        "answer": answer,
        "report": describe_answer(answer, kind_of(item.campaign)) if "report" in value else "",
        "variety": varieties.get(value.get("variety")),
        "changes": [
            (t, difference(t.body, value[key])) for t, key in proposed if t and key in value
        ],
    }


@project_page(Role.LEAD)
def remarks(request: SignedInRequest, member: Membership) -> HttpResponse:
    waiting = remarks_for(member).select_related(
        "item__text__variety", "item__companion__variety", "item__campaign"
    )
    if request.method == "POST":
        for answer in waiting.filter(id__in=whole_numbers(request.POST.get("answer"))):
            try:
                deal_with_remark(by=member, answer=answer, agree="agree" in request.POST)
            except Refusal as refusal:
                messages.error(request, str(refusal))
        return redirect(request.get_full_path())
    page = Paginator(waiting.order_by("id"), PER_PAGE).get_page(request.GET.get("page"))
    varieties = Variety.objects.in_bulk()
    context = {"member": member, "page": page, "rows": [_shown(a, varieties) for a in page]}
    return render(request, "deciding/remarks.html", context)
