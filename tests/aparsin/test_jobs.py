import pytest
from django.utils import timezone

from aparsin.errors import Refusal
from aparsin.jobs.models import Job
from aparsin.jobs.queueing import enqueue
from aparsin.jobs.running import run_job
from aparsin.jobs.sweeping import MAX_ATTEMPTS, sweep
from tests.factories import api_of


def divide(*, progress, by):
    progress("Dividing", 0, 1)
    if by < 0:
        raise Refusal("Not by a negative number.")
    return 12 // by


@pytest.fixture(autouse=True)
def division(db, settings):
    settings.JOB_TASKS = {"divide": (f"{__name__}.divide", "quick")}


def finished(by, **fields):
    job = enqueue("divide", {"by": by}, **fields)
    run_job(job.id)
    return Job.objects.get(id=job.id)


def test_a_job_delivered_twice_runs_once():
    job = finished(by=4)
    run_job(job.id)
    job.refresh_from_db()
    assert (job.state, job.result, job.attempts) == ("done", 3, 1)


def test_a_refusal_is_shown_and_a_crash_is_only_logged(caplog):
    assert finished(by=-1).error == "Not by a negative number."
    crashed = finished(by=0)
    assert crashed.state == "failed"
    assert "ZeroDivisionError" in caplog.text
    assert "ZeroDivisionError" not in crashed.error


@pytest.mark.parametrize(("attempts", "state"), [(1, "queued"), (MAX_ATTEMPTS, "failed")])
def test_a_dead_workers_job_runs_again_up_to_a_cap(attempts, state):
    job = enqueue("divide", {"by": 1}, key="same")
    Job.objects.update(state="running", attempts=attempts, lease_until=timezone.now())
    enqueue("divide", {"by": 1}, key="same")
    sweep()
    assert Job.objects.get(id=job.id).state == state


def test_only_whoever_started_a_job_can_follow_it(volunteer, coordinator):
    address = f"/api/v1/jobs/{finished(by=6, started_by=coordinator.user).id}/"
    assert api_of(coordinator).get(address).json()["result"] == 2
    assert api_of(volunteer).get(address).status_code == 404
