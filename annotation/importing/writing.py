"""Storing a plan's samples and texts. The caller holds the transaction."""

from django.db.models import Max, Model

from annotation.importing.options import Options
from annotation.importing.people import People
from annotation.importing.planning import NewText, Plan, Slot, StoredSample
from annotation.importing.records import Record
from aparsin.bulk import insert_rows
from corpus.community.models import Project
from corpus.models import Orthography, Sample, Text, Variety
from corpus.orthographies.starting_points import fitting_point

TEXT_COLUMNS = [
    "sample_id",
    "variety_id",
    "role",
    "digest",
    "body",
    "folded",
    "made_from_id",
    "author_id",
    "orthography_id",
    "orthography_version",
]


def last_id(model: type[Model]) -> int:
    """Rows inserted from now on have greater ids, which is how they are found again."""
    return model._default_manager.aggregate(last=Max("pk"))["last"] or 0


class TextWriter:
    def __init__(self, *, project: Project, people: People, options: Options) -> None:
        self.project, self.people, self.options = project, people, options
        self.orthographies: dict[tuple[str, str], int] = {}

    def write(self, plan: Plan) -> None:
        """Afterwards the plan's `samples` and `texts` hold the new ones too."""
        self._write_samples(plan)
        key_of = {sample.id: key for key, sample in plan.samples.items()}
        waiting = plan.new_texts
        while waiting:  # in waves, as a text needs the id of the one that it was made from
            ready = {
                slot: text
                for slot, text in waiting.items()
                if text.made_from is None or text.made_from in plan.texts
            }
            before = last_id(Text)
            self._write_texts(plan, ready)
            for sample, variety, role, digest, text_id in Text.objects.filter(
                id__gt=before
            ).values_list("sample", "variety", "role", "digest", "id"):
                if sample in key_of:
                    plan.texts[key_of[sample], variety, role, digest] = text_id
            waiting = {slot: text for slot, text in waiting.items() if slot not in ready}

    def _write_samples(self, plan: Plan) -> None:
        before = last_id(Sample)
        insert_rows(
            Sample,
            ["key", "outside_id", "source", "licence"],
            (
                (key, record.outside_id, *self._origin(record))
                for key, record in plan.new_samples.items()
            ),
            project_id=self.project.id,
        )
        added = Sample.objects.filter(id__gt=before).values_list("project", "key", "id")
        for project_id, key, sample_id in added:
            if project_id == self.project.id:
                plan.samples[key] = StoredSample(sample_id, *self._origin(plan.new_samples[key]))

    def _origin(self, record: Record) -> tuple[str, str]:
        return record.source or self.options.source, record.licence or self.options.licence

    def _write_texts(self, plan: Plan, texts: dict[Slot, NewText]) -> None:
        rows: list[tuple] = []
        extras = []
        for (key, variety, role, digest), text in texts.items():
            wording, sample = text.wording, plan.samples[key]
            rows.append(
                (
                    sample.id,
                    variety,
                    role,
                    digest,
                    wording.body,
                    text.folded,
                    text.made_from and plan.texts[text.made_from],
                    wording.author and self.people.get_or_add(wording.author).id,
                    self._orthography(variety, wording.orthography),
                    1 if wording.orthography else None,
                )
            )
            extras.append(self._extra(text, sample))
        columns = TEXT_COLUMNS
        if any(extras):  # encoding each row's empty JSON would take a tenth of the time
            columns = [*columns, "extra"]
            rows = [(*row, extra) for row, extra in zip(rows, extras, strict=True)]
        insert_rows(Text, columns, rows, project_id=self.project.id)

    def _extra(self, text: NewText, sample: StoredSample) -> dict[str, str]:
        """The row's other columns; also source and licence, where its sample has others."""
        record = text.record
        extra = record.extra if text.wording is record.wordings[record.subject] else {}
        origin = self._origin(record)
        if origin != (sample.source, sample.licence):
            return extra | {"source": origin[0], "licence": origin[1]}
        return extra

    def _orthography(self, variety: str, name: str) -> int | None:
        if name and (variety, name) not in self.orthographies:
            known = Variety.objects.get(code=variety)
            point = fitting_point(known)
            self.orthographies[variety, name] = Orthography.objects.get_or_create(
                project=self.project,
                variety_id=variety,
                name=name,
                defaults={"script": known.script, "keys": point.content()["keys"] if point else []},
            )[0].id
        return self.orthographies.get((variety, name))
