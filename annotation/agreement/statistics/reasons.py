from enum import StrEnum


class Reason(StrEnum):
    """Why a figure is undefined."""

    NO_LABELS = "no labels"
    ONE_ANNOTATOR = "one annotator"
    NO_SHARED_ITEMS = "no shared items"
    ONE_SHARED_ITEM = "one shared item"
    ONE_LABEL = "one label used"
    ONE_LABEL_PER_PAIR = "one label used in each pair"
    NO_SAMPLES = "no samples"
    NOTHING_JUDGED = "nothing judged"
