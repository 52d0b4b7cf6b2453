"""Server time of the desk's pages: python -m tests.benchmarks.desk [LABELS]

It generates a project with that many sentiment labels, three to a text, in ten varieties that
share their samples, and asks for each page as a coordinator who also rates one variety.
"""

import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median
from uuid import UUID

from tests.servers import new_site

# Addresses under /projects/desk/. `{alias}` and `{other}` are two raters of one variety.
PAGES = [
    "overview/",
    "overview/?per=dialects",
    "contributions/",
    "texts/",
    "texts/?page=200",
    "texts/?q=واژه‌۱۲۳",
    "texts/?q=nowhere",
    "texts/?variety=def&label=positive",
    "texts/?state=disputed",
    "texts/?step=labelled&variety=glk&also_in=hac",
    "texts/?step=reviewed",
    "texts/?source=nowhere",
    "texts/?variety=glk&annotator={alias}&annotator={other}",
    "texts/?variety=glk&voted=positive&voted=negative",
    "samples/s7/",
    "agreement/",
    "agreement/varieties/def/",
    "agreement/differences/?page=50",
    "paper/",
    "disputes/",
    "remarks/",
    "rulings/",
    "quality/",
    "campaigns/1/",
    "people/",
    "invites/new/",
    "",
]
VARIETIES = ["glk", "def", "bqi", "hac", "lki", "sdh", "smy", "mzn", "pus", "haz"]
RATERS_PER_VARIETY = 6
REPEATS = 5


def generate(labels):
    from django.db import transaction

    from annotation.models import Answer, Campaign, Item, Lease
    from annotation.queue.settling import settle_project
    from aparsin.bulk import insert_rows
    from corpus.models import Sample, Text
    from corpus.script.folding import fold
    from tests.factories import make_member, make_project

    random, project = Random(1), make_project("desk")
    size = labels // 3 // len(VARIETIES)
    words = [f"واژه{number}" for number in range(5000)]
    with transaction.atomic():
        keys = ([f"s{number}"] for number in range(size))
        insert_rows(Sample, ["key"], keys, project_id=project.id, source="generated")
        samples = list(project.samples.values_list("id", flat=True))
        for code in VARIETIES:
            raters = [
                make_member(project, varieties=[code]).user_id for _ in range(RATERS_PER_VARIETY)
            ]
            bodies = ((sample, " ".join(random.choices(words, k=9))) for sample in samples)
            insert_rows(
                Text,
                ["sample_id", "body", "folded", "digest"],
                ((sample, body, fold(body), sample) for sample, body in bodies),
                project_id=project.id,
                variety_id=code,
                role="original" if code == VARIETIES[0] else "translation",
            )
            campaign = Campaign.objects.create(
                project=project, kind="sentiment", variety_id=code, overlap=3, size=size
            )
            texts = project.texts.filter(variety=code).values_list("id", "id")
            same = {"campaign_id": campaign.id, "open_slots": 0, "unsettled": True}
            insert_rows(Item, ["text_id", "position"], list(texts), **same)
            answers = []
            for item in campaign.items.values_list("id", flat=True):
                truth = random.choice(project.labels)
                for rater in random.sample(raters, 3):
                    label = truth if random.random() < 0.7 else random.choice(project.labels)
                    uuid = UUID(int=item << 32 | rater)
                    answers.append((uuid, item, rater, {"label": label}, random.uniform(2, 12)))
            insert_rows(Answer, ["uuid", "item_id", "user_id", "value", "seconds"], answers)
            turn = {"campaign_id": campaign.id, "state": "answered", "expires": campaign.created}
            insert_rows(Lease, ["item_id", "user_id"], (row[1:3] for row in answers), **turn)
        settle_project(project_id=project.id)
    return project


def measure(labels):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from annotation.queue.settling import refresh_agreement_soon
    from aparsin.jobs.models import Job
    from aparsin.jobs.running import run_job
    from tests.factories import browser_of, make_member

    project = generate(labels)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")
    alias, other = project.memberships.order_by("id").values_list("alias", flat=True)[:2]
    client = browser_of(make_member(project, role="coordinator", varieties=["def"]))
    refresh_agreement_soon(project.id)
    for job in Job.objects.filter(state="queued"):
        began, cpu = time.perf_counter(), time.process_time()
        run_job(job.id)
        wall, cpu = time.perf_counter() - began, time.process_time() - cpu
        print(f"job {job.task}: {wall:.1f} s, CPU {cpu:.1f} s")

    for page in PAGES:
        address = f"/projects/desk/{page.format(alias=alias, other=other)}"
        walls, cpus = [], []
        for _ in range(REPEATS):
            began, cpu = time.perf_counter(), time.process_time()
            with CaptureQueriesContext(connection) as queries:
                reply = client.get(address, SERVER_NAME="localhost")
            walls.append(1000 * (time.perf_counter() - began))
            cpus.append(1000 * (time.process_time() - cpu))
            assert reply.status_code == 200, address
        wall, cpu = median(walls), median(cpus)
        print(f"{wall:5.0f} ms, CPU {cpu:4.0f} ms, {len(queries):2} queries: /{page}")


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100_000
    with tempfile.TemporaryDirectory() as folder, new_site(Path(folder)) as site:
        assert site.run("migrate").returncode == 0
        code = f"from tests.benchmarks.desk import measure; measure({count})"
        site.start("shell", "-v0", "-c", code).wait()
        print((site.folder / "shell.log").read_text())
