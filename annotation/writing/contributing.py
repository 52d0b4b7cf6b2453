"""Sentences that volunteers bring themselves."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.campaigns.opening import open_campaign
from annotation.queue.admitting import admit_samples
from annotation.queue.settling import refresh_agreement_soon
from annotation.queue.slots import lock_campaigns
from aparsin.errors import Refusal
from aparsin.web.tags import digits
from corpus.community.models import Membership, Project
from corpus.models import Orthography, Sample, Selection, Text, Variety
from corpus.models.sample import sample_key
from corpus.script.folding import fold
from corpus.texts import add_text, clean_body

MAX_SENTENCES = 200
CONTRIBUTED = {"method": "contributed"}


@dataclass(frozen=True)
class Sentence:
    body: str
    translation: str = ""


def read_sentences(typed: str, translated: str) -> list[Sentence]:
    """One sentence a line, with its translation on the same line of the other field."""
    bodies, translations = (
        [body for line in field.split("\n") if (body := clean_body(line))]
        for field in (typed, translated)
    )
    if len(bodies) > MAX_SENTENCES:
        raise Refusal(
            _("Add at most %(most)s sentences at a time.") % {"most": digits(MAX_SENTENCES)}
        )
    if translations and len(translations) != len(bodies):
        raise Refusal(
            _("Sentences: %(sentences)s. Translations: %(translations)s. The two must match.")
            % {"sentences": digits(len(bodies)), "translations": digits(len(translations))}
        )
    return list(map(Sentence, bodies, translations or [""] * len(bodies)))


def find_duplicates(
    project: Project, variety: Variety, sentences: list[Sentence]
) -> dict[int, str]:
    """Position → the like text that the project, or an earlier line, has already."""
    folded = [fold(sentence.body) for sentence in sentences]
    texts = project.texts.filter(variety=variety, current=True, folded__in=folded)
    seen = dict(texts.values_list("folded", "body"))
    duplicates = {}
    for position, key in enumerate(folded):
        if key in seen:
            duplicates[position] = seen[key]
        seen.setdefault(key, sentences[position].body)
    return duplicates


@transaction.atomic
def contribute(
    *,
    member: Membership,
    variety: Variety,
    sentences: list[Sentence],
    source: str,
    orthography: Orthography | None = None,
    translated_into: Variety | None = None,
) -> int:
    """Store the sentences and send them to validation. How many were new."""
    project = member.project
    campaigns = lock_campaigns(project.campaigns.all()).values()
    spelt: dict[str, Any] = {}
    if orthography:
        spelt = {"orthography": orthography, "orthography_version": orthography.version}
    added = []
    for sentence in sentences:
        sample, is_new = Sample.objects.get_or_create(
            project=project,
            key=sample_key("text", variety.code, sentence.body, sentence.translation),
            defaults={"source": source, "licence": project.licence},
        )
        if not is_new:
            continue
        added.append(sample.id)
        common: dict[str, Any] = {"sample": sample, "author": member.user}
        original = add_text(
            variety_id=variety.code, role=Text.Role.ORIGINAL, body=sentence.body, **common, **spelt
        )
        if sentence.translation and translated_into:
            add_text(
                variety_id=translated_into.code,
                role=Text.Role.TRANSLATION,
                body=sentence.translation,
                made_from=original,
                **common,
            )

    selection, _created = Selection.objects.get_or_create(
        project=project, method=CONTRIBUTED, defaults={"name": _("Volunteers' own sentences")}
    )
    selection.samples.add(*added)
    for campaign in campaigns:
        if campaign.is_open:
            admit_samples(campaign, added)
    # One that a coordinator has closed for these sentences stays closed.
    is_covered = any(
        (campaign.kind, campaign.variety_id) == ("validation", variety.code)
        and (
            campaign.selection_id == selection.id
            or (campaign.is_open and not campaign.selection_id)
        )
        for campaign in campaigns
    )
    if added and not is_covered:
        open_campaign(project=project, kind="validation", variety=variety, selection=selection)
    refresh_agreement_soon(project.id)
    return len(added)
