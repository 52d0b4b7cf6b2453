from aparsin.celery import app
from aparsin.jobs.queueing import send_to_broker
from aparsin.jobs.running import run_job
from aparsin.jobs.sweeping import due_jobs, sweep


@app.task(name="aparsin.run_job")
def run_job_task(job_id: str) -> None:
    run_job(job_id)


@app.task(name="aparsin.sweep")
def sweep_task() -> None:
    sweep()
    # Redis may have lost their messages. A second message for a job does no harm.
    for job in due_jobs():
        send_to_broker(job)
