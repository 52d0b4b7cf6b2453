"""A study into Kabuli Dari with something waiting at each step. The wordings are model-written."""

from uuid import uuid4

from annotation.campaigns.studies import SampleChoice, open_study
from annotation.models import Campaign
from annotation.queue.recording import Submission, record_answers
from annotation.queue.settling import settle_project
from corpus.catalogue import get_variety
from corpus.community.models import Membership
from corpus.orthographies.choosing import orthographies_for
from corpus.orthographies.editing import edit_orthography

VARIETY = "prs-kabuli"
ACCEPTED = {
    "امروز هوا خیلی خوب است، بیا به باغ برویم.": "امروز هوا بسیار خوب اس، بیا که باغ بریم.",
    "کلید روی میز است.": "کلی سر میز اس.",
    "بچه به مدرسه رفته است.": "طفل مکتب رفته.",
}
# The last differs from the label of the same sample in Shirazi, for the desk to find.
LABELS = ("positive", "neutral", "positive")
UNREVIEWED = {
    "خواهرم در دانشگاه قبول شد!": "خواهرم ده پوهنتون کامیاب شد!",
    "در را ببند.": "دروازه ره بسته كو",
}
RETURNED = ("اتوبوس باز دیر آمد.", "اتوبوس باز دیر آمد.", "در کابل «سرویس» و «ناوقت» می‌گویند.")
CORRECTED = ("حال مادرم خوب شده است.", "مادرم خوب شده است.", "مادرم جور شده.")
GLOSSARY = {"مدرسه": "مکتب", "دانشگاه": "پوهنتون", "خیلی": "بسیار", "کفش": "بوت", "مغازه": "دکان"}


def _say(member: Membership, campaign: Campaign, about: str, **value: str) -> None:
    item = campaign.items.get(text__body=about, retired=False)
    record_answers(user=member.user, submissions=[Submission(uuid4(), item.id, value)])
    settle_project(project_id=campaign.project_id)


def simulate_translation(*, volunteer: Membership, simulated: list[Membership]) -> None:
    project, (translator, reviewer, third) = volunteer.project, simulated
    translation, review, _transliteration, sentiment = open_study(
        project=project,
        name="Shirazi to Kabuli",
        samples=SampleChoice(written_in="pes-shirazi"),
        varieties=[get_variety(VARIETY)],
        overlaps={"translation": 1, "review": 1, "transliteration": 1, "sentiment": 3},
    )
    orthography = orthographies_for(project, VARIETY)[0]
    glossary = [{"term": t, "translation": word, "note": ""} for t, word in GLOSSARY.items()]
    edit_orthography(
        orthography_id=orthography.id,
        based_on=orthography.version,
        changes={"glossary": glossary},
        by=translator.user,
    )

    for source, wording in (ACCEPTED | UNREVIEWED).items():
        _say(translator, translation, source, text=wording)
    for wording in ACCEPTED.values():
        _say(reviewer, review, wording, verdict="accept")
    for wording, label in zip(ACCEPTED.values(), LABELS, strict=True):
        for rater in (reviewer, third):
            _say(rater, sentiment, wording, label=label)
    for source, wording, _remark in (RETURNED, CORRECTED):
        _say(volunteer, translation, source, text=wording)
    _say(reviewer, review, RETURNED[1], verdict="return", comment=RETURNED[2])
    _say(reviewer, review, CORRECTED[1], verdict="correct", text=CORRECTED[2])
