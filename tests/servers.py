"""The product as its users run it: real processes on a store of their own."""

import json
import os
import re
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg

from tests.needs import ROOT

APARSIN = [sys.executable, str(ROOT / "manage.py")]


def eventually(check, seconds=30):
    """The first true value that `check` returns."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.1)
    return value


class Site:
    def __init__(self, folder, **environment):
        self.folder = folder
        self.environment = os.environ | {"APARSIN_DATA_DIR": str(folder / "data")} | environment
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)  # it doubles each start's time
        self.command = APARSIN
        self.processes = []
        self.server = None
        self.port = 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return (self.folder / "serve.log").read_text()

    def run(self, *arguments, stdin=None):
        return subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.environment,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=300,
        )

    def json(self, *arguments):
        finished = self.run(*arguments, "--json")
        assert finished.returncode == 0, finished.stderr
        return json.loads(finished.stdout)

    def python(self, code):
        """Run code against this site's store, with the factories at hand; what it prints."""
        finished = self.run("shell", "-v0", "-c", f"from tests.factories import *\n{code}")
        assert finished.returncode == 0, finished.stderr
        return finished.stdout.strip()

    def start(self, command, *arguments):
        with (self.folder / f"{command}.log").open("w") as log:
            process = subprocess.Popen(
                [*self.command, command, *arguments], env=self.environment, stdout=log, stderr=log
            )
        self.processes.append(process)
        return process

    def serve(self, *arguments):
        """Start the server; after a stop, on the same port."""
        self.server = self.start("serve", "--port", str(self.port), *arguments)

        def address():
            assert self.server.poll() is None, self.log
            return re.search(r"is at http://127.0.0.1:(\d+)/", self.log)

        self.port = int(eventually(address, 90).group(1))
        assert self.request("/healthz")[0] == 200
        return self

    def request(self, path, token=None, body=None):
        """The status and the bytes of the reply."""
        headers = {"Content-Type": "application/json"}
        if token:
            headers["Authorization"] = f"Token {token}"
        data = None if body is None else json.dumps(body).encode()
        address = path if path.startswith(self.url) else self.url + path
        try:
            with urllib.request.urlopen(urllib.request.Request(address, data, headers)) as reply:
                return reply.status, reply.read()
        except urllib.error.HTTPError as error:
            return error.code, error.read()

    def api(self, path, token, body=None):
        status, reply = self.request(f"/api/v1/{path}", token, body)
        assert status < 300, (status, reply)
        return json.loads(reply)

    def stop(self):
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            process.wait(30)


@contextmanager
def new_site(folder, **environment):
    """On SQLite, or with DATABASE_URL in a new database of that PostgreSQL server."""
    server, name = os.environ.get("DATABASE_URL"), f"site_{uuid4().hex}"
    if server:
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        environment["DATABASE_URL"] = urlsplit(server)._replace(path=f"/{name}").geturl()
    site = Site(folder, **environment)
    try:
        yield site
    finally:
        site.stop()
        if server:
            with psycopg.connect(server, autocommit=True) as connection:
                connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
