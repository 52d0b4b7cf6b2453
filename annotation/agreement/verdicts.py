"""Figures read out in plain words, with what to do next."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.agreement.statistics.reasons import Reason
from aparsin.web.tags import number, percent

Figures = dict[str, Any]

# Below about this many shared items, a bootstrap interval is too narrow.
FEW_ITEMS = 30
# Krippendorff's own thresholds for α.
RELIABLE, TENTATIVE = 0.8, 0.667
HIGH_RAW_AGREEMENT, DOMINANT_SHARE = 0.8, 0.7
EXPLANATIONS = {
    Reason.NO_LABELS: gettext_lazy("No one has answered yet."),
    Reason.ONE_ANNOTATOR: gettext_lazy(
        "Only one person has answered. Agreement needs at least two."
    ),
    Reason.NO_SHARED_ITEMS: gettext_lazy("No sentence has answers from two people yet."),
    Reason.ONE_SHARED_ITEM: gettext_lazy(
        "Only one sentence has several answers: too few for an interval."
    ),
    Reason.ONE_LABEL: gettext_lazy(
        "Only one label was used on the shared sentences, so agreement cannot be told from chance."
    ),
    Reason.ONE_LABEL_PER_PAIR: gettext_lazy(
        "Each pair of people used only one label, so κ is undefined."
    ),
}


def _strength(figures: Figures) -> str:
    alpha, raw = round(figures["alpha"], 3), figures["raw_agreement"]
    commonest = max(figures["label_counts"].values()) / figures["labels"]
    if alpha >= RELIABLE:
        return _("People agree well. These answers can be relied on, so carry on as you are.")
    if alpha >= TENTATIVE:
        return _(
            "People agree well enough for tentative conclusions. "
            "Settle the disputes, and add their lessons to the guidelines."
        )
    if raw >= HIGH_RAW_AGREEMENT and commonest >= DOMINANT_SHARE:
        return _(
            "α is low although %(raw)s of answers match, because one label makes up %(share)s of "
            "them and chance alone would match nearly as often. Report both figures, and go "
            "through the sentences that got a rare label."
        ) % {"raw": percent(raw), "share": percent(commonest)}
    if figures["alpha_interval"][0] <= 0:
        return _(
            "There is no sign that people agree more than by chance. Pause the work, and check "
            "that everyone understands the task in the same way."
        )
    return _(
        "People agree more than by chance, but too little to rely on one person’s answer. Go "
        "through the labels that get confused together, and add examples to the guidelines."
    )


def verdict(figures: Figures) -> str:
    if figures["n"] < FEW_ITEMS:
        return _(
            "There are too few shared sentences to say how well people agree. "
            "Have at least %(count)s answered by two or more people."
        ) % {"count": number(FEW_ITEMS)}
    if figures["alpha"] is None:
        return _("Add sentences that call for other labels, to see whether people tell them apart.")
    low, high = figures["alpha_interval"]
    if low < TENTATIVE <= high:
        doubt = _(
            "The interval reaches both sides of %(threshold)s, so more sentences could change this."
        )
        return f"{_strength(figures)} {doubt % {'threshold': number(TENTATIVE, 3)}}"
    return _strength(figures)
