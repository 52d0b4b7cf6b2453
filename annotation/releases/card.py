"""The dataset card, README.md. It is in English, like the names of the fields."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from annotation.releases.people import credited_members
from annotation.releases.reasons import explain_left_out
from annotation.releases.texts import ReleasedTexts
from corpus.community.models import Project
from corpus.models import Text
from corpus.tables.writing_out import markdown_text, to_markdown

Manifest = dict[str, Any]
MOST_SOURCES = 100
NOT_STATED = "not stated"

DEMO = """\
**This is a demo.** Its sentences are made up by a language model and its answers are simulated,
so none of it is evidence about any language."""

FILES = """\
## Files

- `texts.jsonl`: one text a line, exactly as it was written. Texts with the same `sample` have the
  same meaning. `standing` is `accepted` or `unjudged`.
- `answers.jsonl`: one person's latest answer on one text and task a line. `text` is an `id` in
  `texts.jsonl`, and so is `companion`, the second text that the question was about.
- `manifest.json`: the figures of this card, and the SHA-256 of every other file.

People appear under pseudonyms that hold within this project."""

AGREEMENT = """\
Computed on `answers.jsonl`. α is Krippendorff's (nominal), with a 95% bootstrap interval over
items. κ is the plain mean of Cohen's κ over the pairs of people for whom it is defined. n counts
the texts that two or more people answered. Rejected texts are not in this release, so figures
on validation describe only the texts that stayed."""


def write_card(manifest: Manifest, texts: ReleasedTexts) -> str:
    parts = [
        *_opening(manifest, texts.project),
        FILES,
        *_varieties(manifest),
        *_agreement(manifest),
        *_sources(texts),
        *_left_out(manifest, texts.project),
        *_credits(texts.project),
    ]
    return "\n\n".join(parts) + "\n"


def _opening(manifest: Manifest, project: Project) -> Iterator[str]:
    yield f"# {markdown_text(project.name)}, release {markdown_text(manifest['name'])}"
    if manifest["demo"]:
        yield DEMO
    yield (
        "Made with Aparsin on {date}. Texts: {texts:,}, of which {unjudged_texts:,} have no "
        "verdict from validation. Answers: {answers:,}. Annotators: {annotators:,}."
    ).format(date=manifest["date"], **manifest["counts"])


def _varieties(manifest: Manifest) -> Iterator[str]:
    varieties, roles = manifest["varieties"], Text.Role.values
    tasks = sorted({task for variety in varieties for task in variety["answers"]})
    yield "## Varieties"
    yield to_markdown(
        [
            *("Variety", "Code"),
            *(f"{role.capitalize()}s" for role in roles),
            *(f"{task.capitalize()} answers" for task in tasks),
        ],
        (
            [
                *(variety["name"], variety["code"]),
                *(variety["texts"][role] for role in roles),
                *(variety["answers"].get(task, 0) for task in tasks),
            ]
            for variety in varieties
        ),
    )


def _agreement(manifest: Manifest) -> Iterator[str]:
    def row(figures: dict[str, Any]) -> list[Any]:
        interval = figures["alpha_interval"]
        return [
            *(figures[key] for key in ("variety", "task", "question", "annotators", "n", "alpha")),
            "{:.3f} to {:.3f}".format(*interval) if interval else None,
            *(figures["kappa"], figures["raw_agreement"], figures["reason"] or ""),
        ]

    yield "## Agreement"
    if not manifest["agreement"]:
        yield "This release has no answers to compare."
        return
    yield AGREEMENT
    yield to_markdown(
        ["Variety", "Task", "Question", "People", "n", "α", "Interval", "κ", "Raw", "Note"],
        map(row, manifest["agreement"]),
    )


def _sources(texts: ReleasedTexts) -> Iterator[str]:
    licences: Counter[str] = Counter()
    sources: Counter[str] = Counter()
    for (source, licence), count in texts.sources.items():
        licences[licence or NOT_STATED] += count
        sources[source or NOT_STATED] += count

    yield "## Sources and licences"
    licence = markdown_text(texts.project.licence)
    yield (
        f"What volunteers made in this project is under {licence}. Imported "
        "work keeps the licence of its source. Each text names its own source and licence."
    )
    yield to_markdown(["Licence", "Texts"], licences.most_common())
    if NOT_STATED in licences:
        yield "Where no licence is stated, ask the source before you reuse a text."
    yield to_markdown(["Source", "Texts"], sources.most_common(MOST_SOURCES))
    if len(sources) > MOST_SOURCES:
        yield f"These are the {MOST_SOURCES} largest of {len(sources):,} sources."


def _left_out(manifest: Manifest, project: Project) -> Iterator[str]:
    yield "## Left out"
    if left_out := explain_left_out(manifest):
        yield to_markdown(["What and why", "Count"], left_out)
    else:
        yield "No text or answer was left out."
    reasons = project.memberships.exclude(left_out_because="").values_list("left_out_because")
    for (reason,) in sorted(reasons):
        yield f"A coordinator left one person's answers out: {markdown_text(reason)}"
    yield "Skips, reports and answers that were taken back are never released."


def _credits(project: Project) -> Iterator[str]:
    names = sorted(credited_members(project).values_list("credit_name", flat=True))
    yield "## Credits"
    yield (
        "The texts and answers are the work of the project's members and of the people behind its "
        "sources. Members are named only if they chose to be."
    )
    if names:
        yield "\n".join(f"- {markdown_text(name)}" for name in names)
