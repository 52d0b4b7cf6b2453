"""A stored report in the form that the dashboard's templates take."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from annotation.agreement.statistics.reasons import Reason
from annotation.kinds.sentiment import label_name
from annotation.kinds.validation import VERDICTS
from corpus.community.access import overseen_varieties
from corpus.community.models import Membership
from corpus.models import Variety

Figures = dict[str, Any]

# Below about this many shared items, a bootstrap interval is too narrow.
FEW_ITEMS = 30
QUESTIONS = {
    "original": _("Is it really this variety?"),
    "translation": _("Is it rightly translated?"),
}
EXPLANATIONS = {
    Reason.ONE_ANNOTATOR: _("Only one person has answered. Agreement needs at least two."),
    Reason.NO_SHARED_ITEMS: _("No sentence has answers from two people yet."),
    Reason.ONE_SHARED_ITEM: _("Only one sentence has several answers: too few for an interval."),
    Reason.ONE_LABEL: _(
        "Only one label was used on the shared sentences, so agreement cannot be told from chance."
    ),
    Reason.ONE_LABEL_PER_PAIR: _("Each pair of people used only one label, so κ is undefined."),
}
PAIR_EXPLANATIONS = {
    Reason.NO_SHARED_ITEMS: _("No shared sentences"),
    Reason.ONE_LABEL: _("One label used"),
}


def _bar(alpha: float, interval: list[float] | None) -> dict[str, Any]:
    """Places along the axis, as percentages. It runs from 0 to 1, or from −1 where it must."""
    low, high = interval or (alpha, alpha)
    start = -1 if round(min(low, alpha), 3) < 0 else 0

    def place(value: float) -> str:
        return f"{5 + 90 * (value - start) / (1 - start):.1f}%"

    ticks = (-1, -0.5, 0, 0.5, 1) if start else (0, 0.2, 0.4, 0.6, 0.8, 1)
    return {
        "alpha": place(alpha),
        "low": place(low),
        "high": place(high),
        "ticks": [(tick, place(tick)) for tick in ticks],
    }


def _agreement(figures: Figures, *, names: dict[str, str], labels: dict[str, Any]) -> Figures:
    alpha, counts = figures["alpha"], figures["label_counts"]
    pairs = [
        pair
        | {
            "names": sorted(names.get(alias, alias) for alias in pair["annotators"]),
            "explanation": PAIR_EXPLANATIONS.get(pair["reason"]),
        }
        for pair in figures["pairs"]
    ]
    return figures | {
        "bar": None if alpha is None else _bar(alpha, figures["alpha_interval"]),
        "is_thin": figures["alpha_interval"] and figures["n"] < FEW_ITEMS,
        "explanation": EXPLANATIONS.get(figures["reason"]),
        "mix": [(name, counts[label]) for label, name in labels.items() if label in counts],
        "pairs": sorted(pairs, key=lambda pair: (-pair["n"], pair["names"])),
    }


def varieties_to_show(varieties: list[Figures], member: Membership) -> list[Figures]:
    """Those that the member may see, in the interface language and with people's names."""
    overseen = overseen_varieties(member)
    visible = [row for row in varieties if overseen is None or row["code"] in overseen]
    catalogue = Variety.objects.in_bulk([row["code"] for row in visible])
    names = {each.alias: str(each) for each in member.project.memberships.select_related("user")}
    labels = {label: label_name(label) for label in member.project.labels}

    def shown(row: Figures) -> Figures:
        validation = row["validation"]
        questions = [
            {
                "key": key,
                "title": title,
                **validation[key],
                **validation["shares"][key],
                "agreement": _agreement(validation["agreement"][key], names=names, labels=VERDICTS),
            }
            for key, title in QUESTIONS.items()
            if validation["agreement"][key]["labels"]
        ]
        return row | {
            "name": str(catalogue.get(row["code"], row["code"])),
            "sentiment": _agreement(row["sentiment"], names=names, labels=labels),
            "questions": questions,
            "has_answers": bool(questions or row["sentiment"]["labels"]),
        }

    def place(row: Figures) -> tuple[bool, bool, str]:
        # Cards with sentiment alone are narrow, and stand side by side.
        return not row["sentiment"]["labels"], bool(row["questions"]), row["name"]

    return sorted(map(shown, visible), key=place)
