"""The "check all texts" report: starting it, the job that makes it, and its rows."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from aparsin.bulk import batches, insert_rows, taking_turns
from aparsin.jobs.queueing import enqueue
from aparsin.jobs.running import Progress
from corpus.community.access import led_varieties
from corpus.community.models import Membership
from corpus.models import Text
from corpus.orthographies.checking import Checker, StoredText, stored_texts
from corpus.orthographies.models import CheckReport, Flag
from corpus.orthographies.starting_points import latin_scheme
from corpus.script.checks import Finding
from corpus.texts import in_use

BATCH = 2_000
# In fewer transliterations than this, a common letter may be missing by chance.
ENOUGH_TO_MISS_A_LETTER = 20


def texts_to_check(member: Membership) -> QuerySet[Text]:
    texts = member.project.texts.filter(in_use())
    led = led_varieties(member)
    return texts if led is None else texts.filter(variety__in=led)


@transaction.atomic
def start_report(*, member: Membership) -> CheckReport:
    """Replace the member's last report, unless that one is still being made."""
    Membership.objects.select_for_update(no_key=True).get(id=member.id)  # against a double tap
    report = CheckReport.objects.filter(member=member).first() or CheckReport(member=member)
    if report.pk is None or report.job.is_finished:
        report.job = enqueue("check-texts", {"member_id": member.id}, started_by=member.user)
        report.varieties = None
        report.save()
    return report


@dataclass
class Tally:
    """One variety's counts."""

    texts: int = 0
    flagged: int = 0
    checks: Counter[str] = field(default_factory=Counter)
    transliterations: int = 0
    unwritten: set[str] = field(default_factory=lambda: set(latin_scheme().unavoidable))

    def add(self, text: StoredText, checks: set[str], alphabet: str) -> None:
        self.texts += 1
        self.flagged += bool(checks)
        self.checks.update(checks)
        if text.role == Text.Role.TRANSLITERATION:
            self.transliterations += 1
            # A community may have taken the letter out of its scheme.
            self.unwritten &= set(alphabet or self.unwritten) - set(text.body.lower())

    def summary(self) -> dict[str, Any]:
        telling = self.transliterations >= ENOUGH_TO_MISS_A_LETTER
        return vars(self) | {"unwritten": sorted(self.unwritten) if telling else []}


def check_texts_job(*, progress: Progress, member_id: int) -> None:
    report = CheckReport.objects.select_related("member__project").get(member=member_id)
    report.flags.all().delete()
    checker = Checker(report.member.project_id)
    ids = list(texts_to_check(report.member).order_by("id").values_list("id", flat=True))
    tallies: dict[str, Tally] = defaultdict(Tally)
    flags: list[tuple[int, str]] = []
    for place, batch in enumerate(batches(ids, BATCH)):
        progress(_("Checking texts"), place * BATCH, len(ids))
        for text in stored_texts(Text.objects.filter(id__in=batch)):
            checks = {finding.check for finding in checker.findings(text)}
            tallies[text.variety].add(text, checks, checker.spelling_of(text).alphabet)
            flags += [(text.id, check) for check in checks]
    for rows in taking_turns(batches(flags, BATCH)):
        with transaction.atomic():
            insert_rows(Flag, ["text_id", "check_id"], rows, report_id=report.id)
    report.varieties = {code: tally.summary() for code, tally in tallies.items()}
    report.save(update_fields=["varieties"])


def flagged_texts(report: CheckReport, *, variety: str = "", check: str = "") -> QuerySet[Text]:
    """Those still in use, and still the member's to see."""
    flags = report.flags.filter(check_id=check) if check else report.flags.all()
    texts = texts_to_check(report.member).filter(id__in=flags.values("text"))
    return (texts.filter(variety=variety) if variety else texts).order_by("id")


def with_findings(
    texts: Iterable[Text], *, project_id: int, check: str = ""
) -> list[tuple[Text, list[Finding]]]:
    """Checked afresh, since a report stores no words."""
    checker, by_id = Checker(project_id), {text.id: text for text in texts}
    return [
        (by_id[text.id], [f for f in checker.findings(text) if check in ("", f.check)])
        for text in stored_texts(Text.objects.filter(id__in=by_id).order_by("id"))
    ]
