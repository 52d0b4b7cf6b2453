"""An import, step by step: check everything, write in short turns, then settle."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import asdict
from itertools import count
from typing import IO, Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from annotation.importing.answering import write_answers
from annotation.importing.checking import Checker
from annotation.importing.layouts.base import Context
from annotation.importing.ledger import Ledger
from annotation.importing.models import Import
from annotation.importing.names import VarietyNames
from annotation.importing.options import Options
from annotation.importing.people import People
from annotation.importing.planning import Batch, Plan, plan_batch
from annotation.importing.preparing import prepare_project, rehearse
from annotation.importing.sheets import Sheet, digest_of_file, open_sheets
from annotation.importing.writing import TextWriter
from annotation.queue.admitting import admit_to_open_campaigns
from annotation.queue.settling import refresh_agreement_soon, settle_project
from aparsin.bulk import taking_turns
from aparsin.jobs.running import Progress, no_progress
from corpus.community.audit import log_action
from corpus.community.models import Membership, Project, Role

# Texts and answers to a transaction.
BATCH_SIZE = 10_000
PROGRESS_ROWS = 500
# A smaller import is parsed once. A larger one is streamed twice, so that memory stays flat.
CELLS_IN_MEMORY = 300_000

# A file's name as its owner knows it, and the open file.
NamedFile = tuple[str, IO[bytes]]


class Tally:
    """What the import adds."""

    def __init__(self) -> None:
        self.samples = self.answers = self.changed_answers = 0
        self.texts: Counter[str] = Counter()

    def count(self, plan: Plan, is_new: Callable[[Any], bool] = bool) -> None:
        self.samples += sum(map(is_new, plan.new_samples))
        self.texts.update(slot[1] for slot in plan.new_texts if is_new(slot))
        answers = [answer for which, answer in plan.new_answers.items() if is_new(which)]
        changed = sum(answer.supersedes is not None for answer in answers)
        self.changed_answers += changed
        self.answers += len(answers) - changed


def import_files(
    *,
    slug: str,
    files: list[NamedFile],
    options: Options,
    entry: Import | None = None,
    progress: Progress = no_progress,
) -> dict[str, Any]:
    """Import all the files or none, and return the summary. `entry` is an upload's history row."""
    project, varieties = rehearse(slug=slug, options=options)
    sheets, left_out, sources = _open(project, files, varieties, options)
    if sum(sheet.table.length * sheet.table.width for sheet in sheets) <= CELLS_IN_MEMORY:
        for sheet in sheets:
            sheet.keep_in_memory()
    with closing(Ledger()) as ledger:
        checker = Checker(labels=project.labels, ledger=ledger)
        advance = _counter(progress, _("Checking the rows"), sheets)
        checked = [checker.check(sheet, advance) for sheet in sheets]
        checker.check_labels()
        if options.dry_run:
            tally = _foresee(project, sheets, ledger, progress)

    if not options.dry_run:
        with transaction.atomic():
            project = prepare_project(slug=slug, options=options)
            entry = entry or Import(file_names=[name for name, _file in files])
            entry.project, entry.options, entry.sources = project, asdict(options), sources
            entry.save()
        log_action(project, gettext_noop("Imported sheets"), by=entry.started_by, detail=entry.id)
        tally = _write(project, sheets, options, progress)
        settle_project(project_id=project.id, progress=progress)
        admit_to_open_campaigns(project.id)
        refresh_agreement_soon(project.id)

    coordinators = Membership.objects.filter(project=project.pk, role=Role.COORDINATOR)
    summary = {
        "project": slug,
        "dry_run": options.dry_run,
        **{key: sum(sheet[key] for sheet in checked) for key in ("rows", "skipped", "repeats")},
        "samples": tally.samples,
        "texts": tally.texts.total(),
        "answers": tally.answers,
        "changed_answers": tally.changed_answers,
        "varieties": dict(sorted(tally.texts.items())),
        "files": checked,
        "sheets_left_out": left_out,
        "has_coordinator": coordinators.exists(),
    }
    if entry:
        entry.summary = summary
        entry.save(update_fields=["summary"])
    return summary


def _open(
    project: Project, files: list[NamedFile], varieties: VarietyNames, options: Options
) -> tuple[list[Sheet], list[str], dict[str, str]]:
    earlier: dict[str, str] = {}
    for known in Import.objects.filter(project=project.pk).values_list("sources", flat=True):
        earlier |= known
    sheets, left_out, sources = [], [], {}
    for name, file in files:
        digest = digest_of_file(name, file)
        # The same file under another source's name must not double its raters.
        sources[digest] = earlier.get(digest, options.source)
        context = Context(
            file_name=name,
            varieties=varieties,
            translated_into=options.translated_into,
            labels=project.labels,
            source=sources[digest],
        )
        found, passed_over = open_sheets(file, context)
        sheets += found
        left_out += passed_over
    return sheets, left_out, sources


def _counter(progress: Progress, step: str, sheets: list[Sheet]) -> Callable[[], None]:
    """A function to call once a row."""
    total, rows = sum(sheet.table.length for sheet in sheets), count()

    def advance() -> None:
        if (done := next(rows)) % PROGRESS_ROWS == 0:
            progress(step, done, total)

    return advance


def _batches(sheets: list[Sheet], advance: Callable[[], None]) -> Iterator[Batch]:
    batch = Batch()
    for sheet in sheets:
        for _number, record in sheet.records():
            advance()
            if record:
                batch.add(record)
            if batch.size >= BATCH_SIZE:
                yield batch
                batch = Batch()
    if batch.size:
        yield batch


def _foresee(project: Project, sheets: list[Sheet], ledger: Ledger, progress: Progress) -> Tally:
    tally, people = Tally(), People(project)
    for batch in _batches(sheets, _counter(progress, _("Comparing with the project"), sheets)):
        # As nothing is written, a later batch finds the same things new again.
        tally.count(plan_batch(project=project, batch=batch, people=people), ledger.is_first)
    return tally


def _write(project: Project, sheets: list[Sheet], options: Options, progress: Progress) -> Tally:
    tally, people = Tally(), People(project)
    writer = TextWriter(project=project, people=people, options=options)
    for batch in taking_turns(_batches(sheets, _counter(progress, _("Storing the rows"), sheets))):
        with transaction.atomic():
            # Two imports into one project take turns, or both would find the same texts new.
            Project.objects.select_for_update(no_key=True).get(id=project.id)
            plan = plan_batch(project=project, batch=batch, people=people)
            writer.write(plan)
            write_answers(project=project, plan=plan, people=people)
        tally.count(plan)
    return tally
