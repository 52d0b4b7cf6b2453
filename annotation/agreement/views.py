from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from annotation.agreement.charts import forest_plot, heat_map
from annotation.agreement.differing_samples import differing_ids, labelled_texts
from annotation.agreement.display import in_depth, names_of_people, varieties_to_show
from annotation.agreement.live import live_page
from annotation.agreement.models import StoredReport
from aparsin.web.requests import SignedInRequest
from corpus.community.access import overseen_varieties, project_page
from corpus.community.models import Membership, Role
from corpus.models import Variety

PEOPLE_A_PAGE = 50
SAMPLES_A_PAGE = 20


def _overseen_variety(member: Membership, code: str) -> Variety:
    variety, overseen = get_object_or_404(Variety, code=code), overseen_varieties(member)
    if overseen is not None and code not in overseen:
        raise PermissionDenied(_("Your role in this project does not allow this."))
    return variety


@project_page(Role.LEAD)
def dashboard(request: SignedInRequest, member: Membership) -> HttpResponse:
    def figures(stored: StoredReport) -> dict[str, Any]:
        names = names_of_people(member.project)
        varieties = varieties_to_show(stored.varieties, member, names=names)
        return {
            "texts_url": reverse("texts", args=[member.project.slug]),
            "varieties": varieties,
            "answered": [variety for variety in varieties if variety["has_answers"]],
            "forest": forest_plot(varieties),
            "compares": any(variety["elsewhere"] for variety in varieties),
        }

    frame, body = "agreement/dashboard.html", "agreement/figures.html"
    return live_page(request, member, frame=frame, body=body, figures=figures)


@project_page(Role.LEAD)
def variety_page(request: SignedInRequest, member: Membership, code: str) -> HttpResponse:
    def figures(stored: StoredReport) -> dict[str, Any]:
        names = names_of_people(member.project)
        varieties = varieties_to_show(stored.varieties, member, names=names)
        variety = next((row for row in varieties if row["code"] == code), None)
        if not variety or not variety["has_answers"]:
            return {}
        questions = {each["key"]: each for each in variety["questions"]}
        if variety["sentiment"]["labels"]:
            label = {"key": "label", "title": _("Sentiment"), "agreement": variety["sentiment"]}
            questions = {"label": label} | questions
        asked = questions.get(request.GET.get("question", ""), next(iter(questions.values())))
        shown = in_depth(asked["agreement"], names=names)
        return {
            "texts_url": reverse("texts", args=[member.project.slug]),
            "variety": variety,
            "questions": questions.values(),
            "asked": asked["key"],
            "figures": shown,
            "map": heat_map(shown, names=names),
            "page": Paginator(shown["people"], PEOPLE_A_PAGE).get_page(request.GET.get("page")),
        }

    frame, body = "agreement/variety_page.html", "agreement/depth.html"
    name = _overseen_variety(member, code)
    return live_page(request, member, frame=frame, body=body, figures=figures, name=name)


@project_page(Role.LEAD)
def differences_page(
    request: SignedInRequest, member: Membership, code: str = "", other: str = ""
) -> HttpResponse:
    chosen = [_overseen_variety(member, each) for each in (code, other) if each]

    def figures(stored: StoredReport) -> dict[str, Any]:
        among = {code, other} if chosen else overseen_varieties(member)
        among = set(stored.differences["cells"]) if among is None else among
        ids = differing_ids(stored.differences, among=among)
        page = Paginator(ids, SAMPLES_A_PAGE).get_page(request.GET.get("page"))
        return {"page": page, "samples": labelled_texts(page, among=among)}

    frame, body = "agreement/differences_page.html", "agreement/differences.html"
    return live_page(request, member, frame=frame, body=body, figures=figures, chosen=chosen)
