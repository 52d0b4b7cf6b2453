"""Which texts a release holds, and their lines in texts.jsonl."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from operator import countOf

from django.db.models import F, Q, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from annotation.releases.files import to_json
from annotation.releases.reasons import TextReason
from aparsin.jobs.running import Progress
from corpus.community.members import consenting
from corpus.community.models import Consent, Project
from corpus.models import Text
from corpus.texts import in_use

ROWS_PER_FETCH = 2000


class ReleasedTexts:
    """Make it and read its lines within one moment. The counts are whole after the last line."""

    def __init__(self, project: Project) -> None:
        self.project = project
        members = consenting(project, Consent.Scope.TEXT)
        # User id → alias, of those whose work may be published.
        self.aliases = dict(members.values_list("user", "alias"))
        self.volunteers = set(members.filter(import_scope="").values_list("user", flat=True))
        self.left_out: dict[int, TextReason] = {}
        # Texts of which not even a paraphrase may come out.
        self.withheld: set[int] = set()
        self._find_left_out(Q(author=None) | Q(author__in=members.values("user")))

        self.roles: dict[str, Counter[str]] = defaultdict(Counter)
        self.standings: Counter[str] = Counter()
        self.sources: Counter[tuple[str, str]] = Counter()

    def _find_left_out(self, allowed: Q) -> None:
        barred = self.project.texts.exclude(in_use() & allowed)
        rows = barred.values_list("id", "current", "standing", "author")
        for text, current, standing, author in rows.iterator(ROWS_PER_FETCH):
            if author is not None and author not in self.aliases:
                self.withheld.add(text)
            if not current:
                self.left_out[text] = TextReason.REPLACED
            elif standing == Text.Standing.REJECTED:
                self.left_out[text] = TextReason.REJECTED
            else:
                self.left_out[text] = TextReason.NO_CONSENT

        # A correction is also the work of whoever wrote what it corrects.
        shared = Text.earlier_authors.through.objects.filter(text__project=self.project)
        for text, author in shared.values_list("text", "user").iterator(ROWS_PER_FETCH):
            if author not in self.aliases:
                self.withheld.add(text)
                self.left_out.setdefault(text, TextReason.NO_CONSENT)

        transliterations = self.project.texts.filter(role=Text.Role.TRANSLITERATION)
        links = transliterations.filter(variety=F("made_from__variety")).values_list(
            "id", "made_from"
        )
        known = 0
        # Until nothing changes, since a transliteration may be made from another.
        while known < len(self.left_out) + len(self.withheld):
            known = len(self.left_out) + len(self.withheld)
            for text, source in links.iterator(ROWS_PER_FETCH):
                if source in self.left_out:
                    self.left_out.setdefault(text, TextReason.SOURCE_LEFT_OUT)
                if source in self.withheld:
                    self.withheld.add(text)

    def count_left_out(self, reason: TextReason) -> int:
        return countOf(self.left_out.values(), reason)

    def id_if_released(self, text: int | None) -> int | None:
        return None if text in self.left_out else text

    def lines(self, progress: Progress) -> Iterator[str]:
        step, total = _("Writing the texts"), self.project.texts.count()
        rows = self.project.texts.order_by("id").values_list(
            *("id", "variety", "role", "body", "standing", "orthography__name", "made_from"),
            *("author", "sample__key", "sample__split"),
            # A text that joined its sample from another source names its own.
            Coalesce(KT("extra__source"), "sample__source", output_field=TextField()),
            Coalesce(KT("extra__licence"), "sample__licence", output_field=TextField()),
        )
        for done, row in enumerate(rows.iterator(ROWS_PER_FETCH)):
            text, variety, role, body, standing, orthography, made_from = row[:7]
            author, sample, split, source, licence = row[7:]
            progress(step, done, total)
            if text in self.left_out:
                continue
            if author in self.volunteers:
                licence = self.project.licence
            self.roles[variety][role] += 1
            self.standings[standing] += 1
            self.sources[source, licence] += 1
            yield to_json(
                {
                    "id": text,
                    "sample": sample,
                    "variety": variety,
                    "role": role,
                    "text": body,
                    "split": split or None,
                    "standing": standing,
                    "orthography": orthography,
                    "made_from": self.id_if_released(made_from),
                    "author": self.aliases.get(author),
                    "source": source or None,
                    "licence": licence or None,
                }
            )
