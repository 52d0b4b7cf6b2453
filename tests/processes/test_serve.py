import re
import stat

import pytest

from tests import needs
from tests.servers import eventually, new_site

LABEL_ONE_ITEM = """
project = make_project()
campaign = make_campaign(project, texts=1, overlap=1)
answer(make_member(project), campaign.items.get(), label="neutral")
"""
AGREEMENT_JOBS = "print(Job.objects.filter(task='agreement', state='done').count() or '')"


def test_a_first_start_prints_a_link_and_keeps_its_secret_private(site):
    site.serve()
    link = re.search(r"http://\S+/setup/\w+/", site.log).group()
    assert site.request(link)[0] == 200
    assert stat.S_IMODE((site.folder / "data/secret_key").stat().st_mode) == 0o600
    assert b"Traceback" not in site.request("/no-such-page/")[1]

    taken = site.run("serve", "--port", site.port)
    assert taken.returncode == 1
    assert "Cannot listen" in taken.stderr

    site.python(LABEL_ONE_ITEM)
    eventually(lambda: site.python(AGREEMENT_JOBS))


def test_with_redis_a_celery_worker_runs_the_jobs(tmp_path):
    with new_site(tmp_path, REDIS_URL=needs.redis_url()) as site:
        site.serve()
        site.python(LABEL_ONE_ITEM)
        assert not site.python(AGREEMENT_JOBS)
        site.start("worker")
        eventually(lambda: site.python(AGREEMENT_JOBS), seconds=60)


@pytest.mark.parametrize(
    ("variable", "value"),
    [("DATABASE_URL", "mysql://x/y"), ("REDIS_URL", "localhost"), ("APARSIN_URL", "example.org")],
)
def test_a_bad_setting_stops_start_up_with_its_name(site, variable, value):
    site.environment[variable] = value
    finished = site.run("serve")
    assert finished.returncode == 1
    assert finished.stderr.startswith(f"aparsin: {variable} must")
