"""Varieties against steps: how far each has come, how fast, and what holds it up."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil
from typing import Any

from django.utils.translation import gettext as _

from annotation.browsing.steps import Step, all_steps
from annotation.kinds import all_kinds, kind_of
from annotation.kinds.texts import COMMON_LANGUAGES
from annotation.models import Campaign
from annotation.overview.counting import PACE_DAYS
from annotation.overview.links import Links
from aparsin.web.tags import number
from corpus.catalogue import ancestors_of
from corpus.community.models import Membership
from corpus.models import Variety


@dataclass(frozen=True)
class Blocker:
    work: Any
    reason: str
    # Where to mend it, if the reader may.
    remedy: str
    address: str


@dataclass(frozen=True)
class Cell:
    title: Any
    samples: int
    address: str
    # Answers, or for collecting sentences, in the last PACE_DAYS.
    lately: int
    days_left: int | None
    is_open: bool


@dataclass
class Row:
    variety: Variety
    cells: list[Cell]
    blockers: list[Blocker] = field(default_factory=list)


class Standing:
    def __init__(
        self, *, member: Membership, counts: dict[str, Any], catalogue: dict[str, Variety]
    ) -> None:
        self.member, self.counts, self.catalogue = member, counts, catalogue
        self.links = Links(member.project)
        self.steps = all_steps()
        self.parents = {code: variety.parent_id for code, variety in catalogue.items()}
        self.campaigns = list(member.project.campaigns.filter(imported=False).order_by("id"))

    def rows(self, overseen: set[str] | None) -> list[Row]:
        codes = {campaign.variety_id for campaign in self.campaigns}.union(
            self.counts["texts"], *self.counts["steps"].values()
        )
        return [self._row(code) for code in sorted(codes if overseen is None else codes & overseen)]

    def _figure(self, campaign: Campaign, name: str) -> int:
        return self.counts["campaigns"].get(str(campaign.id), {}).get(name, 0)

    def _row(self, code: str) -> Row:
        own = [campaign for campaign in self.campaigns if campaign.variety_id == code]
        above = ancestors_of(code, self.parents)
        covering = own + [c for c in self.campaigns if c.with_dialects and c.variety_id in above]
        under_way = {campaign.kind for campaign in covering if campaign.is_open}
        cells = [self._cell(code, name, step, own) for name, step in self.steps.items()]
        blockers = [
            blocker
            for campaign in sorted(own, key=lambda campaign: kind_of(campaign).step)
            for blocker in self._blockers(campaign, under_way)
        ]
        if not blockers and not under_way:
            blockers += self._idle(code)
        return Row(self.catalogue[code], cells, list(dict.fromkeys(blockers)))

    def _cell(self, code: str, name: str, step: Step, own: list[Campaign]) -> Cell:
        campaigns = [campaign for campaign in own if campaign.kind in step.kinds[:1]]
        lately = sum(self._figure(campaign, "lately") for campaign in campaigns)
        left = sum(self._figure(campaign, "left") for campaign in campaigns if campaign.is_open)
        return Cell(
            title=step.title,
            samples=self.counts["steps"][name].get(code, 0),
            address=self.links.texts(variety=code, step=name),
            lately=lately if step.kinds else self.counts["collected_lately"].get(code, 0),
            days_left=ceil(left * PACE_DAYS / lately) if left and lately else None,
            is_open=any(campaign.is_open for campaign in campaigns),
        )

    def _blockers(self, campaign: Campaign, under_way: set[str]) -> Iterator[Blocker]:
        work, code = kind_of(campaign).title, campaign.variety_id
        if disputed := self._figure(campaign, "disputed"):
            reason = _("Sentences in dispute: %(count)s.") % {"count": number(disputed)}
            yield Blocker(work, reason, _("Settle them"), self.links.to("disputes", variety=code))
        if not campaign.is_open:
            if self._figure(campaign, "left") and campaign.kind not in under_way:
                address = self.links.to("campaign", campaign.id)
                yield Blocker(work, _("Its campaign was closed unfinished."), _("See it"), address)
            return
        if short := self._figure(campaign, "short"):
            reason = _needs(short, self._figure(campaign, "workers"))
            yield Blocker(work, reason, _("Invite someone"), self.links.to("new-invite"))
        if unjudged := self._figure(campaign, "unjudged"):
            reason = _("Texts that wait for review: %(count)s.") % {"count": number(unjudged)}
            if under_way & {"review", "validation"}:
                address = self.links.texts(variety=code, state="unjudged")
                yield Blocker(work, reason, _("See them"), address)
            else:
                yield self._opening(work, reason, "review", code)
        if unrecorded := self._figure(campaign, "unrecorded"):
            reason = _("Texts that wait for a clip: %(count)s.") % {"count": number(unrecorded)}
            yield Blocker(work, reason, _("See why"), self.links.to("campaign", campaign.id))

    def _idle(self, code: str) -> Iterator[Blocker]:
        """The first step that has work left, where nothing at all is under way."""
        done = {name: counts.get(code, 0) for name, counts in self.counts["steps"].items()}
        samples = self.counts["shared"]["dialects"].get(f"{code} {code}", 0)
        validated_translations = max(0, done["validated"] - done["collected"])
        waiting = {
            "validation": done["collected"] > done["validated"],
            "review": done["translated"] > done["reviewed"] + validated_translations,
            "sentiment": samples > done["labelled"],
        }
        # The languages that others are translated from and into are nobody's study by themselves.
        if code not in COMMON_LANGUAGES and (kind := next(filter(waiting.get, waiting), None)):
            yield self._opening(all_kinds()[kind].title, _("No campaign is open."), kind, code)

    def _opening(self, work: Any, reason: str, kind: str, code: str) -> Blocker:
        if not self.member.coordinates:
            return Blocker(work, reason, _("A coordinator can open a campaign."), "")
        address = self.links.to("new-campaign", kind, variety=code)
        return Blocker(work, reason, _("Open a campaign"), address)


def _needs(short: int, workers: int) -> str:
    one_more = {
        0: _("Needs a speaker."),
        1: _("Needs a second speaker."),
        2: _("Needs a third speaker."),
    }
    if short == 1:
        return one_more.get(workers, _("Needs one more speaker."))
    return _("Needs %(count)s more speakers.") % {"count": number(short)}
