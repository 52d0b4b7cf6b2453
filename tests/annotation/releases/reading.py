"""Making and reading releases as a client does."""

import json

from tests.factories import api_of, run_jobs

FILES = ["README.md", "answers.jsonl", "manifest.json", "texts.jsonl"]
API = "/api/v1/projects/study/releases/"
PAGE = "/projects/study/releases/"


def ask_for(client, name):
    return client.post(API, {"name": name}, content_type="application/json")


def content_of(response):
    assert response.status_code == 200
    return b"".join(response.streaming_content)


def lines_of(content):
    # splitlines() of a string is the reader that breaks lines in the most places.
    return [json.loads(line) for line in content.decode().splitlines()]


class Fetched:
    def __init__(self, client, name):
        self.files = {path: content_of(client.get(f"{API}{name}/files/{path}")) for path in FILES}
        self.manifest = json.loads(self.files["manifest.json"])
        self.texts = lines_of(self.files["texts.jsonl"])
        self.answers = lines_of(self.files["answers.jsonl"])
        self.card = self.files["README.md"].decode()
        self.everything = b"".join(self.files.values()).decode()
        self.ids = [text["id"] for text in self.texts]


def release(coordinator, name="v1.0"):
    client = api_of(coordinator)
    assert ask_for(client, name).status_code == 202
    run_jobs()
    return Fetched(client, name)
