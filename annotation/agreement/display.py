"""A stored report in the form that the pages' templates take."""

from operator import itemgetter
from typing import Any

from django.utils.translation import gettext_lazy as _

from annotation.agreement.charts import interval_bar
from annotation.agreement.statistics.reasons import Reason
from annotation.agreement.verdicts import EXPLANATIONS, FEW_ITEMS, verdict
from annotation.kinds.sentiment import label_name
from annotation.kinds.validation import VERDICTS
from corpus.community.access import overseen_varieties
from corpus.community.models import Membership, Project
from corpus.community.models.project import DEFAULT_LABELS
from corpus.models import Variety

Figures = dict[str, Any]

# Between ordinal and nominal α.
CLEAR_GAP = 0.05
QUESTIONS = {
    "original": _("Is it really this variety?"),
    "translation": _("Is it rightly translated?"),
}
PAIR_EXPLANATIONS = {
    Reason.NO_SHARED_ITEMS: _("No shared sentences"),
    Reason.ONE_LABEL: _("One label used"),
}


def names_of_people(project: Project) -> dict[str, str]:
    return {each.alias: str(each) for each in project.memberships.select_related("user")}


def is_usual_scale(labels: list[str]) -> bool:
    return tuple(labels) in (DEFAULT_LABELS, DEFAULT_LABELS[::-1])


def _texts_of(aliases: list[str], figures: Figures) -> str:
    """The query for what these people all answered. Only sentiment can be browsed by person."""
    return "&".join(f"annotator={a}" for a in aliases) if figures["order"] else "step=validated"


def _agreement(figures: Figures, *, names: dict[str, str], labels: dict[str, Any]) -> Figures:
    counts, first = figures["label_counts"], figures["look_first"]
    pairs = [
        pair
        | {
            "names": sorted(names.get(alias, alias) for alias in pair["annotators"]),
            "query": _texts_of(pair["annotators"], figures),
            "explanation": PAIR_EXPLANATIONS.get(pair["reason"]),
        }
        for pair in figures["pairs"]
    ]
    return figures | {
        "bar": interval_bar(figures),
        "verdict": verdict(figures),
        "first_name": names.get(first, first),
        "is_thin": figures["alpha_interval"] and figures["n"] < FEW_ITEMS,
        "explanation": EXPLANATIONS.get(figures["reason"]),
        "mix": [(label, name, counts[label]) for label, name in labels.items() if label in counts],
        "pairs": sorted(pairs, key=lambda pair: (-pair["n"], pair["names"])),
    }


def varieties_to_show(
    varieties: list[Figures], member: Membership, *, names: dict[str, str]
) -> list[Figures]:
    """Those that the member may see, in the interface language and with people's names."""
    overseen = overseen_varieties(member)
    visible = [row for row in varieties if overseen is None or row["code"] in overseen]
    catalogue = Variety.objects.in_bulk([row["code"] for row in visible])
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
            "entry": catalogue.get(row["code"]) or Variety(),
            "sentiment": _agreement(row["sentiment"], names=names, labels=labels),
            "elsewhere": [
                other | {"name": str(catalogue[other["variety"]])}
                for other in row["sentiment_elsewhere"]
                if other["variety"] in catalogue
            ],
            "questions": questions,
            "has_answers": bool(questions or row["sentiment"]["labels"]),
        }

    def place(row: Figures) -> tuple[bool, bool, str]:
        # Cards with sentiment alone are narrow, and stand side by side.
        return not row["sentiment"]["labels"], bool(row["questions"]), row["name"]

    return sorted(map(shown, visible), key=place)


def in_depth(figures: Figures, *, names: dict[str, str]) -> Figures:
    """What a variety's own page adds to figures from `varieties_to_show`."""
    called = {label: name for label, name, _count in figures["mix"]}
    people = [
        person
        | {
            "name": names.get(person["annotator"], person["annotator"]),
            "shares": [person["label_counts"][label] / person["labels"] for label in called],
            "query": _texts_of([person["annotator"]], figures),
            "is_first": person["annotator"] == figures["look_first"],
        }
        for person in figures["people"]
    ]
    people.sort(key=lambda person: (not person["is_first"], -person["labels"], person["name"]))
    telling = [p for p in figures["pairs"] if p["n"] >= FEW_ITEMS and p["kappa"] is not None]
    ordinal, order = figures["ordinal_alpha"], figures["order"]
    return figures | {
        "people": people,
        "first": people[0] if figures["look_first"] else None,
        "shares": [count / figures["labels"] for _label, _name, count in figures["mix"]],
        "mapped_pairs": [
            pair | {"query": _texts_of(pair["annotators"], figures)}
            for pair in figures["mapped_pairs"]
        ],
        "is_enough": figures["n"] >= FEW_ITEMS,
        "scale": [label_name(label) for label in order],
        "is_usual_scale": is_usual_scale(order),
        "confuses_neighbours": ordinal is not None and ordinal - figures["alpha"] >= CLEAR_GAP,
        "weakest_pair": min(telling, key=itemgetter("kappa")) if len(telling) > 1 else None,
        "confusions": [
            each
            | {"names": [called.get(label, label) for label in each["labels"]]}
            | {"width": f"{each['share']:.1%}"}
            for each in figures["confusions"]
        ],
    }
