import errno
from pathlib import Path

from django.core.files.storage import FileSystemStorage
from django.utils import timezone

from annotation.releases.jobs import release_job
from aparsin.jobs.models import Job
from aparsin.jobs.running import no_progress
from tests.annotation.releases.reading import API, FILES, PAGE, Fetched, ask_for, lines_of, release
from tests.factories import api_of, browser_of, make_text, run_jobs


def stored_files(settings):
    return sorted(path.name for path in settings.MEDIA_ROOT.rglob("*") if path.is_file())


def test_a_failed_release_has_no_files_and_can_be_tried_again(
    project, coordinator, settings, monkeypatch
):
    text, client, save = make_text(project), api_of(coordinator), FileSystemStorage._save

    def fill_disk(storage, name, content):
        if name.endswith("README.md"):
            raise OSError(errno.ENOSPC, "No space left on device")
        return save(storage, name, content)

    with monkeypatch.context() as patch:
        patch.setattr(FileSystemStorage, "_save", fill_disk)
        ask_for(client, "v1")
        run_jobs()

    failed = client.get(f"{API}v1/").json()
    assert (failed["state"], failed["manifest"], failed["files"]) == ("failed", None, {})
    assert "No space left" in failed["error"]
    assert client.get(f"{API}v1/files/texts.jsonl").status_code == 404
    assert stored_files(settings) == []
    assert "Try again" in browser_of(coordinator).get(f"{PAGE}v1/").text
    assert release(coordinator, "v1").ids == [text.id]


def test_a_killed_job_gives_up_its_name_and_its_rerun_changes_nothing(project, coordinator):
    client = api_of(coordinator)
    ask_for(client, "v1")
    killed = Job.objects.filter(id=Job.objects.get().id)
    killed.update(state="running", lease_until=timezone.now(), attempts=1)
    made = release(coordinator, "v1")

    make_text(project)
    killed.update(state="queued")
    run_jobs()

    assert killed.get().state == "done"
    assert Fetched(client, "v1").files == made.files


def test_of_two_attempts_at_once_the_first_to_finish_stays(project, coordinator, settings):
    text, client = make_text(project), api_of(coordinator)
    ask_for(client, "v1")

    def overtake(step, done, total):
        if step == "Storing the files":
            make_text(project)
            release_job(progress=no_progress, project_id=project.id, name="v1")

    release_job(progress=overtake, project_id=project.id, name="v1")

    made = Fetched(client, "v1")
    assert len(made.ids) == 2 and text.id in made.ids
    assert client.get(f"{API}v1/").json()["manifest"] == made.manifest
    assert stored_files(settings) == FILES


WORK_DURING_A_RELEASE = """
from concurrent.futures import ThreadPoolExecutor
from django.core.files.storage import default_storage
from django.db import connection
from annotation.releases.jobs import release_job
from annotation.releases.starting import start_release

project = make_project()
early, late = make_member(project), make_member(project)
campaign = make_campaign(project, texts=2)
label_all(early, campaign, ["positive", "neutral"])

def work():
    label_all(late, campaign, ["negative", "negative"])
    label_all(early, campaign, ["negative", "negative"])
    label_all(late, make_campaign(project, texts=1), ["negative"] * 3)
    connection.close()

def meanwhile(step, done, total):
    if (step, done) == ("Writing the texts", 0):
        ThreadPoolExecutor().submit(work).result(timeout=20)

start_release(project=project, name="during")
release_job(progress=meanwhile, project_id=project.id, name="during")
print(default_storage.path(project.releases.get().folder))
"""


def test_people_keep_working_and_the_release_shows_one_moment(site):
    assert site.run("migrate").returncode == 0
    during = Path(site.python(WORK_DURING_A_RELEASE))
    after = site.json("release", "--project", "study", "--name", "after")["manifest"]["counts"]

    assert len(lines_of((during / "texts.jsonl").read_bytes())) == 2
    answers = lines_of((during / "answers.jsonl").read_bytes())
    assert [line["value"]["label"] for line in answers] == ["positive", "neutral"]
    assert (after["texts"], after["answers"]) == (3, 5)
