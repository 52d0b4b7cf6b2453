import json
from io import StringIO

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from tests import factories, needs, servers

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def clean_slate(settings, tmp_path, monkeypatch):
    # On SQLite a job's heartbeat would wait half a minute for the test's own transaction.
    monkeypatch.setattr("aparsin.jobs.running.HEARTBEAT_SECONDS", 600)
    settings.MEDIA_ROOT = tmp_path / "files"
    cache.clear()
    translation.activate("en")


@pytest.fixture(scope="session")
def public_data():
    return needs.public_data()


@pytest.fixture
def project(db):
    return factories.make_project()


@pytest.fixture
def coordinator(project):
    return factories.make_member(project, "coordinator", role="coordinator", varieties=())


@pytest.fixture
def volunteer(project):
    return factories.make_member(project, "volunteer")


@pytest.fixture
def aparsin(db):
    """Run a command in this process, with --json, and return what it prints."""

    def run(*arguments):
        output = StringIO()
        call_command(*map(str, arguments), "--json", stdout=output, stderr=StringIO())
        return json.loads(output.getvalue())

    return run


@pytest.fixture
def site(tmp_path):
    with servers.new_site(tmp_path) as site:
        yield site
