import pytest
from playwright.sync_api import sync_playwright

from tests import needs, servers
from tests.browser.phones import Phones


@pytest.fixture(scope="module")
def chromium():
    # Per module: while Playwright runs, its event loop bars Django's ORM from this thread.
    path = needs.chromium_path()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def served(chromium, tmp_path_factory):
    with servers.new_site(tmp_path_factory.mktemp("site")) as site:
        yield site.serve()


@pytest.fixture
def phones(chromium, served):
    phones = Phones(chromium, served)
    yield phones
    phones.put_away()
