"""Comparing a batch of records with what the project has. A dry run stops here."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from annotation.importing.people import People, same_person
from annotation.importing.records import Person, Record, Wording
from annotation.models import Answer, Item
from corpus.community.models import Project
from corpus.models import Sample, Text
from corpus.models.sample import sample_key
from corpus.script.bodies import digest_of
from corpus.script.folding import fold

# Which text this is: its sample's key, its variety, its role and its digest.
Slot = tuple[str, str, str, int]
# Which item this is: the kind of work, and the text.
Question = tuple[str, Slot]


class StoredSample(NamedTuple):
    id: int
    source: str
    licence: str


class NewText(NamedTuple):
    wording: Wording
    folded: str
    made_from: Slot | None
    record: Record


class NewAnswer(NamedTuple):
    person: Person
    value: dict[str, str]
    supersedes: UUID | None


@dataclass
class Plan:
    samples: dict[str, StoredSample] = field(default_factory=dict)
    texts: dict[Slot, int] = field(default_factory=dict)
    items: dict[Question, int] = field(default_factory=dict)
    new_samples: dict[str, Record] = field(default_factory=dict)
    new_texts: dict[Slot, NewText] = field(default_factory=dict)
    # Each with its companion.
    new_items: dict[Question, Slot | None] = field(default_factory=dict)
    new_answers: dict[tuple[Question, Person], NewAnswer] = field(default_factory=dict)
    # How many people will have answered.
    raters: dict[Question, int] = field(default_factory=dict)


class Batch:
    """Records, with all that can be worked out before the database is locked."""

    def __init__(self) -> None:
        self.samples: dict[str, Record] = {}
        self.texts: dict[Slot, NewText] = {}
        self.answered: list[tuple[Record, list[Slot]]] = []
        # How many texts and answers its rows hold.
        self.size = 0

    def add(self, record: Record) -> None:
        key = sample_key(*record.identity())
        self.samples.setdefault(key, record)
        slots: list[Slot] = []
        for wording in record.wordings:
            slot = (key, wording.variety, wording.role, digest_of(wording.body))
            if slot not in self.texts:
                made_from = None if wording.made_from is None else slots[wording.made_from]
                self.texts[slot] = NewText(wording, fold(wording.body), made_from, record)
            slots.append(slot)
        self.size += len(slots)
        if record.answers:
            self.answered.append((record, slots))
            self.size += sum(map(len, record.answers.values()))


def plan_batch(*, project: Project, batch: Batch, people: People) -> Plan:
    plan = _stored(project, list(batch.samples))
    plan.new_samples = {key: row for key, row in batch.samples.items() if key not in plan.samples}
    plan.new_texts = {slot: text for slot, text in batch.texts.items() if slot not in plan.texts}
    if batch.answered:
        people.refresh()  # another import may have added them, with their answers
        _plan_answers(plan, batch.answered, people)
    return plan


def _stored(project: Project, keys: list[str]) -> Plan:
    samples = Sample.objects.filter(project=project.pk, key__in=keys)
    rows = samples.values_list("key", "id", "source", "licence")
    plan = Plan(samples={key: StoredSample(*rest) for key, *rest in rows})  # type: ignore[arg-type]
    key_of = {sample.id: key for key, sample in plan.samples.items()}
    # Replaced texts count too, or a second import would bring back what was corrected.
    texts = Text.objects.filter(sample__in=key_of).values_list(
        "sample", "variety", "role", "digest", "id"
    )
    for sample, variety, role, digest, text_id in texts.order_by("-id"):
        plan.texts[key_of[sample], variety, role, digest] = text_id
    return plan


def _plan_answers(plan: Plan, answered: list[tuple[Record, list[Slot]]], people: People) -> None:
    slot_of = {text_id: slot for slot, text_id in plan.texts.items()}
    items = Item.objects.filter(text__in=slot_of, campaign__imported=True)
    for item, kind, text in items.values_list("id", "campaign__kind", "text"):
        plan.items[kind, slot_of[text]] = item
    standing: dict[int | None, dict[int, tuple[UUID, dict[str, str]]]] = defaultdict(dict)
    answers = Answer.objects.filter(item__in=plan.items.values(), current=True)
    for item, user_id, uuid, value in answers.values_list("item", "user", "uuid", "value"):
        standing[item][user_id] = uuid, value

    for record, slots in answered:
        for kind, values in record.answers.items():
            question = kind, slots[record.subject]
            if question not in plan.items:
                companion = record.companion if kind == "validation" else None
                plan.new_items.setdefault(question, None if companion is None else slots[companion])
            given = standing[plan.items.get(question)]
            plan.raters.setdefault(question, len(given))
            for person, value in values.items():
                user = people.find(person)
                earlier, earlier_value = given.get(user.id if user else 0, (None, None))
                answer = question, same_person(person)
                if value != earlier_value and answer not in plan.new_answers:
                    plan.new_answers[answer] = NewAnswer(person, value, earlier)
                    plan.raters[question] += earlier is None
