"""The fragments that the editor fetches while someone types."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from annotation.kinds import kind_of
from annotation.kinds.writing import WritingKind, check_with
from annotation.workbench.access import item_of_own_turn, take_seat
from annotation.writing.similar import similar_translations
from aparsin.web.forms import as_typed
from aparsin.web.requests import SignedInRequest
from corpus.models import Orthography
from corpus.orthographies.findings import describe
from corpus.script.bodies import MAX_LENGTH
from corpus.script.checks import Context
from corpus.script.difference import difference

# Any half-typed sentence fails these, so the editor shows them only once the typing pauses.
CHECKS_OF_THE_WHOLE = {"final-punctuation", "length", "numbers", "skeleton"}


def findings_context(
    typed: str, orthography: Orthography | None, context: Context
) -> dict[str, Any]:
    text = as_typed(typed)[:MAX_LENGTH]
    findings = check_with(orthography, text, context)
    return {
        "text": text,
        "checks_of_the_whole": CHECKS_OF_THE_WHOLE,
        "findings": [(found, describe(found), text[found.start : found.end]) for found in findings],
    }


@require_POST
def check(request: SignedInRequest, campaign_id: int, item_id: int) -> HttpResponse:
    seat = take_seat(request, campaign_id)
    campaign, member = seat.campaign, seat.member
    kind = kind_of(campaign)
    if not isinstance(kind, WritingKind):
        raise Http404
    item = item_of_own_turn(seat.user, campaign, item_id)
    orthography = kind.chosen_orthography(campaign, request.POST.get("orthography"))
    typed = request.POST.get("text", "")
    context = findings_context(typed, orthography, kind.check_context(member, item))
    if kind.judges_texts and context["text"] != item.text.body:
        context |= {"changes": difference(item.text.body, context["text"]), "judged": item.text}
    return render(request, "writing/findings.html", context)


def similar(request: SignedInRequest, campaign_id: int, item_id: int) -> HttpResponse:
    seat = take_seat(request, campaign_id)
    if seat.campaign.kind != "translation":
        raise Http404
    found = similar_translations(item_of_own_turn(seat.user, seat.campaign, item_id))
    return render(request, "writing/similar.html", {"translations": found})
