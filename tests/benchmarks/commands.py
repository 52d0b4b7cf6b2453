"""Whole-process times of the commands on the public data: python -m tests.benchmarks.commands"""

import tempfile
import time
from pathlib import Path

from tests.needs import public_data
from tests.servers import new_site

HAUSA = "--variety hau --variety-name Hausa --labels negative,neutral,positive,mixed,indeterminate"


def main(site, data):
    def timed(title, *arguments):
        began = time.perf_counter()
        site.json(*arguments)
        print(f"{time.perf_counter() - began:5.1f} s  {title}")

    timed("First start", "adduser", "first", "--project=empty", "--role=coordinator")
    timed("Report on an empty project", "report", "--project=empty")
    crawled = data / "aparsin/Human_annotated_crawled_dataset.csv"
    timed("Import of the crawled sheet", "import", crawled, "--project=crawled")
    timed("Import of PARME", "import", *data.glob("parme/corpora/*.tsv"), "--project=parme")
    labels = data / "afrisenti/hausa_labels.csv"
    timed("Import of the Hausa labels", "import", labels, "--project=hausa", *HAUSA.split())
    timed("Report on them", "report", "--project=hausa")
    timed("Release of them", "release", "--project=hausa", "--name=v1")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, new_site(Path(folder)) as site:
        main(site, public_data())
