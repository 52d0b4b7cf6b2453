from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.kinds import all_kinds
from annotation.models import Campaign, Item
from annotation.models.campaign import MAX_OVERLAP
from annotation.queue.admitting import admit_all
from annotation.queue.settling import settle_project, settle_soon
from annotation.queue.slots import lock_campaign, recount_slots
from aparsin.bulk import batches, taking_turns
from aparsin.errors import Refusal
from aparsin.web.tags import digits
from corpus.community.models import Project
from corpus.models import Selection, Variety


def _check_overlap(overlap: int) -> None:
    if not 1 <= overlap <= MAX_OVERLAP:
        raise Refusal(
            _("The overlap must be between 1 and %(most)s.") % {"most": digits(MAX_OVERLAP)}
        )


def open_campaign(
    *,
    project: Project,
    kind: str,
    variety: Variety,
    overlap: int | None = None,
    with_dialects: bool = False,
    options: Iterable[str] = (),
    guidelines: str | None = None,
    selection: Selection | None = None,
) -> Campaign:
    work = all_kinds()[kind]
    overlap = work.default_overlap if overlap is None else overlap
    _check_overlap(overlap)
    if foreign := set(options) - set(work.options):
        raise Refusal(
            _("A campaign of this kind has no option “%(option)s”.") % {"option": min(foreign)}
        )
    settle_project(project_id=project.id)
    campaign = Campaign.objects.create(
        project=project,
        kind=kind,
        variety=variety,
        overlap=overlap,
        with_dialects=with_dialects,
        options=dict.fromkeys(options, True),
        guidelines=work.default_guidelines() if guidelines is None else guidelines,
        selection=selection,
    )
    work.prepare(campaign)
    admit_all(campaign)
    if work.opens_with:
        _open_beside(campaign, work.opens_with)
    return campaign


def _open_beside(campaign: Campaign, kind: str) -> None:
    """One campaign of that kind serves all of the variety's, so that nothing is judged twice."""
    project, variety = campaign.project, campaign.variety
    earlier = project.campaigns.filter(kind=kind, variety=variety, imported=False).last()
    if earlier is None:
        open_campaign(
            project=project, kind=kind, variety=variety, with_dialects=campaign.with_dialects
        )
        return
    earlier.with_dialects |= campaign.with_dialects
    earlier.save(update_fields=["with_dialects"])
    set_campaign_open(campaign=earlier, is_open=True)


def edit_campaign(*, campaign: Campaign, overlap: int, guidelines: str) -> None:
    _check_overlap(overlap)
    Campaign.objects.filter(id=campaign.id).update(overlap=overlap, guidelines=guidelines)
    if overlap == campaign.overlap:
        return
    item_ids = list(campaign.items.order_by("id").values_list("id", flat=True))
    for batch in taking_turns(batches(item_ids, 2000)):
        with transaction.atomic():
            recount_slots(lock_campaign(campaign.id), batch)
            # What counts as a majority has changed too.
            Item.objects.filter(id__in=batch, answers__isnull=False).update(unsettled=True)
    settle_soon(campaign.project_id)


def set_campaign_open(*, campaign: Campaign, is_open: bool) -> None:
    if campaign.imported:
        raise Refusal(_("An imported campaign stays closed. Open a new one instead."))
    campaign.state = Campaign.State.OPEN if is_open else Campaign.State.CLOSED
    campaign.save(update_fields=["state"])
    if is_open:
        admit_all(campaign)
