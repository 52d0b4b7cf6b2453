import zipfile

from playwright.sync_api import expect

SET_UP = """
project = make_project()
make_member(project, "keeper", role="coordinator")
label_all(make_member(project), make_campaign(project, texts=2), ["positive", "neutral"])
"""


def test_a_coordinator_makes_and_downloads_a_release(served, phones):
    served.python(SET_UP)
    page = phones.of("keeper")
    page.goto("/projects/study/releases/")
    page.fill("input[name=name]", "v1.0")
    page.get_by_role("button", name="Make a release").tap()

    expect(page.get_by_text("Texts: 2, answers: 2, annotators: 1")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as ZIP").tap()
    archive = zipfile.ZipFile(download.value.path())
    assert archive.read("study-v1.0/answers.jsonl").count(b"\n") == 2
