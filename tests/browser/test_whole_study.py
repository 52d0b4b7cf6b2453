"""From an empty server to a release, on the public sheet. The labels are simulated."""

import hashlib
import json
import re
from itertools import combinations
from random import Random

import krippendorff
import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import cohen_kappa_score

from tests import PASSWORD
from tests.browser.phones import all_sent, sentence, tap_and_move_on
from tests.servers import eventually

LABELS = ["negative", "neutral", "positive"]
SENTENCES = 30


def begin_as_first_coordinator(phones, site):
    page = phones.new()
    page.goto(re.search(r"/setup/\w+/", site.log).group())
    page.get_by_label("Pseudonym").fill("coordinator")
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_label("Name of the project").fill("Study")
    page.get_by_role("button", name="Begin").tap()
    page.get_by_role("link", name="I have written it down").tap()
    page.get_by_role("link", name="Manage the project").tap()
    return page


def join_and_label(phones, link, number):
    page, random = phones.new(), Random(number)
    page.goto(link)
    page.get_by_label("Pseudonym").fill(f"rater {number}")
    page.get_by_label("New password").fill(PASSWORD)
    page.locator("[name=native][value=def]").check()
    page.get_by_label("My answers and the texts").check()
    page.get_by_role("button", name="Join").tap()
    page.get_by_role("link", name="I have written it down").tap()
    page.get_by_role("link", name="Begin").tap()
    expect(page.locator("html.scripted")).to_be_attached()
    given = {}
    for _ in range(SENTENCES):
        text = sentence(page).text_content()
        given[text] = LABELS[len(text) % 3] if random.random() < 0.7 else random.choice(LABELS)
        tap_and_move_on(page, f"[value={given[text]}]")
    all_sent(page)
    return given


def fetch_release(site, token):
    job = site.api("projects/study/releases/", token, {"name": "v1.0"})["job"]
    eventually(lambda: json.loads(site.request(job, token)[1])["state"] == "done")

    def fetch(name):
        status, content = site.request(f"/api/v1/projects/study/releases/v1.0/files/{name}", token)
        assert status == 200
        return content

    texts, answers = fetch("texts.jsonl"), fetch("answers.jsonl")
    assert hashlib.sha256(answers).hexdigest() in fetch("manifest.json").decode()
    assert b"rater " not in answers
    return ([json.loads(line) for line in file.splitlines()] for file in (texts, answers))


def test_the_dashboard_agrees_with_the_libraries_on_the_release(public_data, served, phones):
    desk = begin_as_first_coordinator(phones, served)
    desk.get_by_role("link", name="Import a sheet").tap()
    sheet = public_data / "aparsin/Human_annotated_crawled_dataset.csv"
    desk.locator("[type=file]").set_input_files(sheet)
    desk.get_by_role("button", name="Upload").tap()
    desk.get_by_role("link", name="Open a campaign").tap(timeout=90_000)
    desk.get_by_role("link", name="Sentiment").tap()
    desk.get_by_label("Variety").select_option("def")
    desk.get_by_role("button", name="Open the campaign").tap()
    expect(desk.get_by_text("Sentences: 762")).to_be_visible()
    desk.get_by_role("link", name="Invite people").tap()
    desk.get_by_role("button", name="Make the link").tap()
    link = desk.locator("#invite-link").inner_text()
    desk.get_by_role("link", name="Agreement").tap()

    given = [join_and_label(phones, link, number) for number in range(3)]
    assert list(given[0]) == list(given[1]) == list(given[2])

    account = desk.context.new_page()
    account.goto("/accounts/me/")
    account.get_by_role("button", name="Make a token").tap()
    texts, answers = fetch_release(served, account.locator("#token").inner_text())
    account.close()
    bodies = {text["id"]: text["text"] for text in texts if text["variety"] == "def"}
    raters = {}
    for answer in answers:
        if answer["task"] == "sentiment":
            raters.setdefault(answer["annotator"], {})[bodies[answer["text"]]] = answer["value"][
                "label"
            ]
    assert len(raters) == 3
    assert all(labels in given for labels in raters.values())

    table = np.array(
        [[LABELS.index(labels[text]) for text in given[0]] for labels in raters.values()]
    )
    alpha = krippendorff.alpha(reliability_data=table, level_of_measurement="nominal")
    kappa = np.mean([cohen_kappa_score(one, other) for one, other in combinations(table, 2)])
    assert 0.1 < alpha < 0.9
    # The page has stayed open since before the first label, so it must have updated itself.
    dezfuli = desk.locator("[data-variety=def]")
    expect(dezfuli.locator("[data-figure=alpha]")).to_have_text(f"{alpha:.3f}")
    expect(dezfuli.locator("[data-figure=kappa]")).to_have_text(f"{kappa:.3f}")
    report = served.json("report", "--project", "study")["varieties"]
    [figures] = [variety["sentiment"] for variety in report if variety["code"] == "def"]
    assert (figures["alpha"], figures["kappa"]) == pytest.approx((alpha, kappa))
