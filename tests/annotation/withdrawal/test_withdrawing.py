import json
from io import BytesIO
from pathlib import Path
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from annotation.models import Answer, Decision
from annotation.queue.recording import Submission, record_answers
from annotation.releases import jobs as release_jobs
from annotation.releases.starting import start_release
from annotation.withdrawal import jobs
from annotation.withdrawal.asking import withdraw
from annotation.withdrawal.models import Withdrawal
from corpus.catalogue import get_variety
from corpus.community.assisted import save_assisted_person
from corpus.community.members import add_member, set_consent
from corpus.models import Recording, Text
from tests import PASSWORD
from tests.annotation.test_offline import sealed, upload
from tests.annotation.withdrawal.study import INTO_GILAKI, OTHERS_TRANSLATION, THEIRS, VOICE, Study
from tests.factories import (
    answer,
    api_of,
    browser_of,
    claim,
    make_campaign,
    make_member,
    make_project,
    make_text,
    run_jobs,
)


@pytest.fixture
def study(db):
    return Study()


def ask(member, scope, query="", password=PASSWORD):
    page = f"/projects/study/me/withdraw/{scope}/{query}"
    return browser_of(member).post(page, {"password": password}, follow=True)


def send_take(member, item):
    take = Submission(id=uuid4(), item=item.id, value={}, file=ContentFile(VOICE, name="take"))
    return record_answers(user=member.user, submissions=[take])[0]


def test_other_peoples_work_stays_and_the_queue_and_decisions_follow(study):
    labelled = study.item("sentiment", study.plain.body)
    key = Text.objects.get(body=INTO_GILAKI).sample.key
    assert Decision.objects.get(item=labelled).value == "positive"
    ask(study.leaver, "everything")
    run_jobs()

    sources = {"من به خانه پدرم رفتم", "امروز هوا خوب است", study.plain.body}
    assert study.bodies() == sources | {OTHERS_TRANSLATION, INTO_GILAKI}
    assert Text.objects.get(body=INTO_GILAKI).sample.key != key
    assert not Recording.objects.exists()
    labelled.refresh_from_db()
    assert (labelled.answers.count(), labelled.open_slots) == (2, 1)
    assert not Decision.objects.filter(item=labelled).exists()
    for campaign in study.project.campaigns.all():
        assert campaign.size == campaign.items.filter(retired=False).count(), campaign

    def waiting(kind):
        return [item.text.body for item in claim(study.third, study.campaign(kind))]

    assert "من به خانه پدرم رفتم" in waiting("translation")
    assert OTHERS_TRANSLATION in waiting("review")
    assert "" not in waiting("sentiment") + waiting("translation")


def test_a_release_is_gone_at_once_and_its_successor_takes_one_click(study, settings):
    ask(study.leaver, "everything")
    desk, api = browser_of(study.coordinator), api_of(study.coordinator)
    for part in ("", "zip/", "files/texts.jsonl"):
        assert desk.get(f"/projects/study/releases/v1/{part}").status_code == 410
        assert api.get(f"/api/v1/projects/study/releases/v1/{part}").status_code == 410
    assert api.get("/api/v1/projects/study/releases/").json()["releases"][0]["state"] == "withdrawn"
    run_jobs()
    assert not list(Path(settings.MEDIA_ROOT).glob("releases/*/*"))
    assert "stays taken" in desk.post("/projects/study/releases/", {"name": "v1"}).text
    assert 'value="v1-r2"' in desk.get("/").text
    desk.post("/projects/study/releases/", {"name": "v1-r2"})
    run_jobs()
    assert study.project.releases.get(name="v1-r2").is_frozen
    assert "taken down" not in desk.get("/").text


def test_only_releases_that_hold_the_person_go_down(study):
    set_consent(member=study.leaver, scopes=["name"])
    Text.objects.filter(body=INTO_GILAKI).update(current=False)  # its sample is the leaver's
    study.release("credited")
    set_consent(member=study.leaver, scopes=["text"])
    study.release("unnamed")
    set_consent(member=study.leaver, scopes=[])
    study.release("without")

    def standing():
        run_jobs()
        return set(study.project.releases.filter(withdrawn=None).values_list("name", flat=True))

    assert standing() == {"v1", "credited", "unnamed", "without"}
    ask(study.leaver, "name")
    assert standing() == {"unnamed", "without"}
    assert THEIRS["sentence"] in study.bodies()
    ask(study.leaver, "everything")
    assert standing() == {"without"}


def test_a_release_that_a_withdrawal_overtakes_is_not_kept(study, monkeypatch, settings):
    storing = release_jobs.storing

    def overtaken(release, draft):
        withdraw(member=study.leaver, scope="name", by=study.leaver)
        return storing(release, draft)

    monkeypatch.setattr(release_jobs, "storing", overtaken)
    start_release(project=study.project, name="v2")
    run_jobs()
    assert "withdrawing" in study.project.releases.get(name="v2").error
    assert not list(Path(settings.MEDIA_ROOT).glob("releases/*/*"))


def test_a_voice_goes_alone_and_late_takes_are_refused_until_new_consent(study, settings):
    take = study.leaver.user.recordings.get()
    item = study.item("recording", study.plain.body)
    ask(study.leaver, "voice")
    run_jobs()
    assert [recording.speaker for recording in Recording.objects.all()] == [study.other.user]
    assert not any(Path(settings.MEDIA_ROOT, n).exists() for n in (take.original, take.playable))
    assert study.item("sentiment", study.plain.body).answers.count() == 3
    assert study.project.releases.get().is_frozen
    assert "withdrew your voice" in send_take(study.leaver, item).reason
    set_consent(member=study.leaver, scopes=["voice"])
    assert send_take(study.leaver, item).status == "stored"


@pytest.mark.parametrize("is_elsewhere", [False, True])
def test_late_uploads_are_refused_and_another_project_is_untouched(study, is_elsewhere):
    leaver = study.leaver
    if is_elsewhere:
        member = add_member(
            project=make_project("b"), user=leaver.user, role="volunteer", varieties=["def"]
        )
        answer(member, make_campaign(member.project, texts=1).items.get(), label="neutral")
    item = study.item("sentiment", study.plain.body)
    late = {"id": str(uuid4()), "item": item.id, "value": {"label": "negative"}}
    file, api, browser = sealed(leaver, [late]), api_of(leaver), browser_of(leaver)
    ask(leaver, "everything")
    for _before_and_after_the_job in range(2):
        assert "Stored: 1" not in upload(study.coordinator, file)
        sent = api.post("/api/v1/answers/", {"answers": [late]}, content_type="application/json")
        assert "rejected" in sent.text if is_elsewhere else sent.status_code == 401
        sheet = browser.post(reverse("spreadsheet", args=[item.campaign_id]))
        assert sheet.status_code in ((403, 404) if is_elsewhere else (302,))
        assert not Answer.objects.filter(uuid=late["id"]).exists()
        run_jobs()
    leaver.user.refresh_from_db()
    assert (leaver.user.username == THEIRS["pseudonym"]) == is_elsewhere
    assert leaver.user.answers.count() == is_elsewhere
    assert not study.project.actions.filter(by=leaver.user).exists()


def test_words_that_another_typed_too_become_theirs(project, volunteer):
    other = make_member(project)
    make_text(project, variety="pes")
    item = make_campaign(project, "translation", overlap=2).items.get()
    for member in (volunteer, other):
        answer(member, item, text="همی جمله")
    make_campaign(project)  # settles
    ask(volunteer, "everything")
    run_jobs()
    assert Text.objects.get(body="همی جمله", current=True).author == other.user


def test_a_job_that_fails_half_way_is_run_again_from_its_page(study, monkeypatch, client):
    erase_work = jobs.erase_work

    def fail_after_one(**batch):
        erase_work(**batch)
        raise OSError

    with monkeypatch.context() as patch:
        patch.setattr(jobs, "SAMPLES_PER_TURN", 1)
        patch.setattr(jobs, "erase_work", fail_after_one)
        ask(study.leaver, "everything")
        run_jobs()
    page = f"/withdrawals/{Withdrawal.objects.get().id}/"
    assert page in browser_of(study.coordinator).get("/").text
    assert "Try again" in client.get(page).text
    client.post(page)
    run_jobs()
    assert "It is done" in client.get(page).text
    assert not study.bodies() & set(THEIRS.values())


def test_a_wrong_password_or_the_last_coordinator_withdraws_nothing(coordinator, volunteer):
    page = ask(volunteer, "everything", password="wrong").text
    assert "not your password" in page
    assert "cannot be recalled" in page
    assert "only coordinator" in ask(coordinator, "everything").text
    assert not Withdrawal.objects.exists()


def test_a_lead_withdraws_for_an_assisted_person_of_their_variety_only(project, volunteer):
    lead, stranger = (make_member(project, role="lead", varieties=[v]) for v in ("def", "glk"))
    person = save_assisted_person(
        lead=lead,
        person=None,
        username="elder",
        native=[get_variety("def")],
        reads=[],
        consent=["text"],
        credit_name="",
    )
    for asker, about in ((stranger, person), (volunteer, person), (lead, volunteer)):
        assert ask(asker, "everything", f"?person={about.id}").status_code == 404
    ask(lead, "everything", f"?person={person.id}")
    run_jobs()
    assert not project.memberships.filter(assisted=True).exists()
    assert project.actions.last().by == lead.user
    person.user.refresh_from_db()
    assert person.user.username != "elder"


def test_the_download_holds_their_data_and_no_one_elses(study):
    reply = browser_of(study.leaver).post("/projects/study/me/data/")
    archive = ZipFile(BytesIO(b"".join(reply.streaming_content)))
    [take] = map(json.loads, archive.read("recordings.jsonl").splitlines())
    assert archive.read(take["file"]) == VOICE
    written = "".join(archive.read(n).decode() for n in archive.namelist() if n != take["file"])
    held = {name for name, words in THEIRS.items() if words in written}
    assert set(THEIRS) - held == {"corrected", "transliterated", "proposed", "source"}
    assert INTO_GILAKI not in written
