"""A study in which one person has done some of everything. The sentences are model-written."""

from annotation.queue.admitting import admit_all
from annotation.queue.settling import settle_project
from annotation.releases.starting import start_release
from annotation.writing.contributing import Sentence, contribute
from corpus.audio.synthetic import hum
from corpus.catalogue import get_variety
from corpus.models import Text
from tests.factories import (
    answer,
    make_campaign,
    make_member,
    make_project,
    make_text,
    record,
    run_jobs,
)

THEIRS = {
    "pseudonym": "nightjar-77",
    "email": "nightjar@example.org",
    "name": "نام‌آور کوهستانی",
    "translation": "مو رفتم خونه بووام",
    "corrected": "مو رفتُم خونه بووام",
    "transliterated": "mo raftom khuneh buwam",
    "sentence": "دالکم نون تیری پخت",
    "meaning": "مادرم نان نازک پخت",
    "source": "a notebook from the attic",
    "proposed": "مادرم نان نازکی پخت",
    "correction": "هوا خوشه امروزکو",
    "word": "واژه‌ی‌خودم",
}
OTHERS_TRANSLATION, INTO_GILAKI = "هوا خوشه امروز", "می مار نان بپخته"
VOICE = hum(pitch=233)


class Study:
    def __init__(self):
        self.project = project = make_project()
        self.coordinator = make_member(project, "coordinator", role="coordinator", varieties=())
        self.leaver = make_member(
            project, THEIRS["pseudonym"], reads=["pes"], consent=["text", "voice", "name"]
        )
        self.other, self.third = (
            make_member(project, name, varieties=["def", "glk"], reads=["pes"])
            for name in ("other", "third")
        )
        leaver, other, third = self.leaver, self.other, self.third
        leaver.credit_name, leaver.user.email = THEIRS["name"], THEIRS["email"]
        leaver.save()
        leaver.user.save()
        leaver.dictionary.create(variety_id="def", term="واژه", translation=THEIRS["word"])
        home, weather = "من به خانه پدرم رفتم", "امروز هوا خوب است"
        for body in (home, weather):
            make_text(project, body, variety="pes")

        self.do(leaver, "translation", home, text=THEIRS["translation"])
        self.do(other, "translation", weather, text=OTHERS_TRANSLATION)
        fix = {"verdict": "correct", "comment": f"not {THEIRS['translation']}"}
        self.do(other, "review", THEIRS["translation"], text=THEIRS["corrected"], **fix)
        self.do(leaver, "review", OTHERS_TRANSLATION, verdict="correct", text=THEIRS["correction"])
        self.do(third, "transliteration", THEIRS["corrected"], text=THEIRS["transliterated"])

        contribute(
            member=leaver,
            variety=get_variety("def"),
            sentences=[Sentence(THEIRS["sentence"], THEIRS["meaning"])],
            source=THEIRS["source"],
            translated_into=get_variety("pes"),
        )
        verdicts = {"original": "yes", "translation": "yes"}
        proposal = {"translation_correction": THEIRS["proposed"]}
        self.do(other, "validation", THEIRS["sentence"], **verdicts, **proposal)
        self.do(third, "translation", THEIRS["meaning"], variety="glk", text=INTO_GILAKI)

        self.plain = make_text(project, "ای جمله از یه کتابه")
        record(leaver, self.item("recording", self.plain.body), VOICE)
        record(other, self.item("recording", THEIRS["corrected"]))
        self.settle()
        self.do(third, "approval", self.plain.body, verdict="approve")
        for member, label in ((leaver, "positive"), (other, "positive"), (third, "neutral")):
            self.do(member, "sentiment", self.plain.body, label=label)
        self.do(third, "sentiment", THEIRS["corrected"], label="neutral")
        self.release("v1")

    def campaign(self, kind, variety="def"):
        found = self.project.campaigns.filter(kind=kind, variety=variety).first()
        return found or make_campaign(self.project, kind, variety)

    def item(self, kind, body, variety="def"):
        campaign = self.campaign(kind, variety)
        admit_all(campaign)
        return campaign.items.get(text__body=body)

    def do(self, member, kind, body, variety="def", **value):
        answer(member, self.item(kind, body, variety), **value)
        self.settle()

    def settle(self):
        run_jobs()
        settle_project(project_id=self.project.id)

    def release(self, name):
        release = start_release(project=self.project, name=name)
        run_jobs()
        release.refresh_from_db()
        assert release.is_frozen, release.job.error
        return release

    def bodies(self):
        return set(Text.objects.filter(current=True).values_list("body", flat=True))
