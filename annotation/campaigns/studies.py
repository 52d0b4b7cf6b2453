"""A whole study in one step: a selection of samples, and a chain of campaigns for each variety."""

from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass
from random import Random

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.campaigns.opening import open_campaign
from annotation.kinds import all_kinds
from annotation.models import Campaign
from aparsin.bulk import insert_rows
from aparsin.errors import Refusal
from corpus.community.models import Project
from corpus.models import Selection, Variety
from corpus.texts import in_use

SEED = 1


@dataclass(frozen=True, kw_only=True)
class SampleChoice:
    """Each field that is set narrows the choice."""

    written_in: str = ""
    source: str = ""
    ids: tuple[str, ...] = ()
    at_most: int | None = None


def choose_samples(project: Project, choice: SampleChoice) -> list[int]:
    texts = project.texts.filter(in_use())
    if choice.written_in:
        texts = texts.filter(variety=choice.written_in)
    if choice.source:
        texts = texts.filter(sample__source__icontains=choice.source)
    rows = set(texts.values_list("sample", "sample__key", "sample__outside_id"))
    if wanted := set(choice.ids):
        if unknown := wanted.difference(*(row[1:] for row in rows)):
            raise Refusal(_("No sample that fits has the id “%(id)s”.") % {"id": min(unknown)})
        rows = {row for row in rows if wanted.intersection(row[1:])}
    samples = sorted(row[0] for row in rows)
    if not samples:
        raise Refusal(_("No sample fits this choice."))
    return Random(SEED).sample(samples, min(choice.at_most or len(samples), len(samples)))


def open_study(
    *,
    project: Project,
    name: str,
    samples: SampleChoice,
    varieties: Iterable[Variety],
    overlaps: dict[str, int],
    with_dialects: bool = False,
    oral_only: Collection[str] = (),
) -> list[Campaign]:
    """`overlaps` names the steps to take, each with its overlap; `oral_only`, some of them."""
    chosen = choose_samples(project, samples)
    with transaction.atomic():
        method = asdict(samples) | {"seed": SEED}
        selection = Selection.objects.create(project=project, name=name, method=method)
        rows = ([sample] for sample in chosen)
        insert_rows(Selection.samples.through, ["sample_id"], rows, selection_id=selection.id)

    steps = [kind for kind in all_kinds().values() if kind.name in overlaps]
    is_judged = any(kind.judges_texts for kind in steps)
    opened = []
    for variety in varieties:
        for kind in steps:
            if not kind.suits(variety) or (kind.name in oral_only and not variety.oral):
                continue
            options = {"accepted_only"} & set(kind.options) if is_judged else set()
            opened.append(
                open_campaign(
                    project=project,
                    kind=kind.name,
                    variety=variety,
                    overlap=overlaps[kind.name],
                    with_dialects=with_dialects,
                    options=options | kind.oral_options if variety.oral else options,
                    selection=selection,
                )
            )
            if kind.opens_with:
                beside = project.campaigns.filter(kind=kind.opens_with, variety=variety)
                opened.append(beside.latest("id"))
    if not opened:
        selection.delete()
        raise Refusal(_("None of these steps applies to these varieties."))
    return opened
