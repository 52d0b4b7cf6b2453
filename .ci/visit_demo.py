"""Starts the demo of the installed package, signs in, and fetches each page and file linked."""

import os
import re
import subprocess
import sys
import tempfile
from html import unescape
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, build_opener


def visit(address: str, password: str) -> None:
    browser = build_opener(HTTPCookieProcessor())
    browser.addheaders = [("Accept-Language", "fa")]
    form = browser.open(f"{address}/accounts/login/").read().decode()
    assert "ورود" in form, "the Persian catalogue is missing"
    token = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[0]
    fields = {"csrfmiddlewaretoken": token, "login": "demo-coordinator", "password": password}
    browser.open(f"{address}/accounts/login/", urlencode(fields).encode())

    paths = ["/"]
    for path in paths:
        try:
            content = browser.open(address + path).read().decode(errors="replace")
        except HTTPError as error:
            sys.exit(f"{path} answers {error.code}")
        for link in map(unescape, re.findall(r'(?:href="|src="|url\()(/[^")#]*)', content)):
            if link not in paths and not link.startswith(("/admin/", "/static/drf")):
                paths.append(link)
    for needed in ("/annotate/", "/agreement/", "workbench.js", ".woff2"):
        assert any(needed in path for path in paths), f"nothing links to {needed}"


with tempfile.TemporaryDirectory() as folder:
    command = [Path(sys.executable).with_name("aparsin"), "serve", "--demo", "--port", "0"]
    environment = os.environ | {"APARSIN_DATA_DIR": folder}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            lines = iter(server.stdout)
            address = next(line for line in lines if " is at " in line).split()[-1].rstrip("/")
            password = next(line for line in lines if "demo-coordinator" in line).split()[-1]
            visit(address, password)
        finally:
            server.terminate()
