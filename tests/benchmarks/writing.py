"""Server time of checks and similar sentences: python -m tests.benchmarks.writing

It loads all PARME files, and has a translator with 300 earlier texts work on Southern Kurdish.
"""

import tempfile
from pathlib import Path

from tests.needs import public_data
from tests.servers import new_site

MEASURE = """
import time
from statistics import median
from corpus.models import Text
project = make_project("parme")
member = make_member(project, varieties=["sdh"], reads=["pes", "eng"])
theirs = list(project.texts.filter(variety="sdh-kirmashani").order_by("id")[:400])
Text.objects.filter(id__in=[text.id for text in theirs[100:]]).update(author=member.user)
began = time.perf_counter()
campaign = make_campaign(project, "translation", variety="sdh", with_dialects=True)
print(f"Opening a campaign of {campaign.size} items: {time.perf_counter() - began:.1f} s")
client, times = browser_of(member), {"check": [], "similar": [], "cards": []}
for item, text in zip(claim(member, campaign, 100), theirs):
    for name, path, body in (
        ("check", f"items/{item.id}/check/", {"text": text.body}),
        ("similar", f"items/{item.id}/similar/", {}),
        ("cards", "cards/", {}),
    ):
        began = time.perf_counter()
        reply = client.post(f"/annotate/{campaign.id}/{path}", body, SERVER_NAME="localhost")
        times[name].append(1000 * (time.perf_counter() - began))
        assert reply.status_code == 200
for name, taken in times.items():
    print(f"{name}: median {median(taken):.0f} ms, p95 {sorted(taken)[94]:.0f} ms")
"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, new_site(Path(folder)) as site:
        site.json("import", *public_data().glob("parme/corpora/*.tsv"), "--project", "parme")
        print(site.python(MEASURE))
