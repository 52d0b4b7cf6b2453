"""What a volunteer waits for: python -m tests.benchmarks.volunteers [ITEMS]

It runs a real server with durable commits, on SQLite or on DATABASE_URL's PostgreSQL server.
"""

import http.client
import json
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles
from uuid import uuid4

from playwright.sync_api import sync_playwright

from tests.browser.phones import Phones
from tests.needs import chromium_path
from tests.servers import new_site

SET_UP = """
import json
from aparsin.bulk import insert_rows
from corpus.models import Text
from django.db import transaction
project = make_project()
with transaction.atomic():
    insert_rows(Sample, ["key"], ([str(n)] for n in range({items})), project_id=project.id)
    insert_rows(
        Text, ["sample_id", "body"],
        [(sample.id, f"این جملهٔ آزمایشی شمارهٔ {{sample}} است.") for sample in Sample.objects.all()],
        project_id=project.id, variety_id="def", role="original", digest=0,
    )
campaign = make_campaign(project)
make_member(project, "phone")
print(json.dumps([campaign.id, [issue_token(user=make_member(project).user) for _ in range(16)]]))
"""
TIME_TAPS = """async () => {
    const times = [];
    for (let tap = 0; tap < 100; tap++) {
        await new Promise((resolve) => setTimeout(resolve, 250));
        const card = document.querySelector(".card"), began = performance.now();
        const shown = new Promise((done) => addEventListener("card:shown", done, { once: true }));
        card.querySelector("[name=label]").click();
        await shown;
        await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
        times.push(performance.now() - began);
    }
    return times;
}"""
FIRST_PAINT = "() => performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
SLOW_LINK = {
    "offline": False,
    "latency": 400,
    "downloadThroughput": 50_000,
    "uploadThroughput": 50_000,
}


def caller(site, token):
    connection = http.client.HTTPConnection("127.0.0.1", site.port)
    headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}

    def call(path, body):
        connection.request("POST", f"/api/v1/{path}", json.dumps(body).encode(), headers)
        reply = connection.getresponse()
        assert reply.status == 200
        return json.load(reply)

    return call


def label(call, campaign, count, at_a_time):
    for _ in range(count // 25):
        items = call(f"campaigns/{campaign}/claim/", {"count": 25})["items"]
        answers = [
            {"id": str(uuid4()), "item": i["id"], "value": {"label": "neutral"}} for i in items
        ]
        for start in range(0, 25, at_a_time):
            results = call("answers/", {"answers": answers[start : start + at_a_time]})["results"]
            assert [result["status"] for result in results] == ["stored"] * at_a_time


def answers_a_second(site, campaign, tokens, at_a_time):
    began = time.perf_counter()
    with ThreadPoolExecutor(len(tokens)) as pool:
        list(pool.map(lambda token: label(caller(site, token), campaign, 100, at_a_time), tokens))
    return 100 * len(tokens) / (time.perf_counter() - began)


def claim_and_answer_ms(site, campaign, token):
    call, times = caller(site, token), []
    for _ in range(20):
        began = time.perf_counter()
        label(call, campaign, 25, 25)
        times.append(1000 * (time.perf_counter() - began))
    return median(times)


def in_the_browser(site, campaign):
    # A service worker's requests escape the throttling, and a cold visit has none anyway.
    with sync_playwright() as playwright:
        page = Phones(playwright.chromium.launch(executable_path=chromium_path()), site).of(
            "phone", service_workers="block"
        )
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", SLOW_LINK)
        firsts = []
        for _ in range(5):
            network.send("Network.clearBrowserCache")
            page.goto(f"/annotate/{campaign}/")
            firsts.append(page.wait_for_function(FIRST_PAINT).json_value())
        size = page.evaluate("performance.getEntriesByType('navigation')[0].transferSize")
        print(f"First sentence, cold, slow link: {median(firsts):.0f} ms, after {size} bytes")
        page.wait_for_function("() => document.querySelectorAll('.card').length > 10")
        taps = page.evaluate(TIME_TAPS)
        print(
            f"Tap to next sentence: {median(taps):.0f} ms, p95 {quantiles(taps, n=20)[-1]:.0f} ms"
        )


def main(items):
    with tempfile.TemporaryDirectory() as folder, new_site(Path(folder)) as site:
        campaign, tokens = json.loads(site.serve().python(SET_UP.format(items=items)))
        print(f"Claim 25 and answer them: {claim_and_answer_ms(site, campaign, tokens[0]):.0f} ms")
        for at_a_time in (5, 1):
            rate = median(answers_a_second(site, campaign, tokens, at_a_time) for _ in range(3))
            print(f"Answers a second, 16 volunteers, {at_a_time} a request: {rate:.0f}")
        in_the_browser(site, campaign)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 35_000)
