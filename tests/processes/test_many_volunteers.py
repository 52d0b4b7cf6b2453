import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from uuid import uuid4

VOLUNTEERS, TEXTS, OVERLAP = 16, 300, 3
SET_UP = f"""
import json
project = make_project()
campaign = make_campaign(project, texts={TEXTS}, overlap={OVERLAP})
tokens = [issue_token(user=make_member(project).user) for _ in range({VOLUNTEERS})]
print(json.dumps([campaign.id, tokens]))
"""
STORED = """
import json
from annotation.models import Answer
print(json.dumps(list(Answer.objects.values_list("uuid", "item", "outcome")), default=str))
"""


def work(site, campaign, token, seed):
    """Answer until all is done, skipping some and sending some twice. The acknowledged ids."""
    random, acknowledged = Random(seed), []
    for _ in range(2000):
        claim = site.api(f"campaigns/{campaign}/claim/", token, {"count": 5})
        if not claim["items"] and claim["status"] == "done":
            return acknowledged
        values = [{"skip": "other"}] + [{"label": "neutral"}] * 9
        answers = [
            {"id": str(uuid4()), "item": item["id"], "value": random.choice(values)}
            for item in claim["items"]
        ]
        for expected in ["stored", "duplicate"][: random.choice([1, 1, 2])]:
            results = site.api("answers/", token, {"answers": answers})["results"]
            assert [result["status"] for result in results] == [expected] * len(answers)
        acknowledged += [answer["id"] for answer in answers]
    raise AssertionError("the campaign never finished")


def test_sixteen_at_once_fill_every_item_exactly_and_lose_nothing(site):
    site.serve()
    campaign, tokens = json.loads(site.python(SET_UP))
    with ThreadPoolExecutor(VOLUNTEERS) as pool:
        runs = [pool.submit(work, site, campaign, token, n) for n, token in enumerate(tokens)]
        acknowledged = [answer for run in runs for answer in run.result()]

    site.server.kill()  # what was acknowledged must not depend on a clean stop
    stored = json.loads(site.python(STORED))
    assert sorted(acknowledged) == sorted(answer for answer, _, _ in stored)
    labels = Counter(item for _, item, outcome in stored if outcome == "answered")
    assert Counter(labels.values()) == {OVERLAP: TEXTS}
    assert "ERROR" not in site.log
