import gc
import ipaddress
import signal
import sys
from typing import Any

import waitress
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.urls import reverse

from annotation.demo.loading import load_demo
from aparsin.jobs.embedded import keep_runner_alive
from aparsin.wsgi import application
from corpus.community.first_coordinator import setup_token

THREADS = 4


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Command(BaseCommand):
    help = "Start the web server, and the job runner unless REDIS_URL is set."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true", help="load a made-up project to try")
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, demo: bool, **options: Any) -> None:
        host = "127.0.0.1" if host == "localhost" else host
        try:
            server = waitress.create_server(
                application, host=host, port=port, threads=THREADS, connection_limit=500, ident=""
            )
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}. Try --port.") from error
        shown_host = f"[{host}]" if ":" in host else host
        # Without a public address, people on the local network use whatever this machine is called.
        open_to_all = not _is_loopback(host) and not settings.PUBLIC_URL
        settings.ALLOWED_HOSTS.append("*" if open_to_all else shown_host)
        address = settings.PUBLIC_URL or f"http://{shown_host}:{server.effective_port}"

        self._announce(address, demo)
        connection.close()
        if not settings.REDIS_URL:
            keep_runner_alive()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        gc.freeze()  # else each full collection walks all of Django again, in some request's time
        server.run()

    def _announce(self, address: str, demo: bool) -> None:
        lines = [f"Aparsin is at {address}/", f"Data folder: {settings.DATA_DIR}"]
        if demo:
            lines += ["", "Demo sign-ins, with new passwords at each start:"]
            lines += [f"  {name:<24}{password}" for name, password in load_demo()]
        elif token := setup_token():
            link = address + reverse("setup", args=[token])
            lines += ["", "Open this link, once, to become the first coordinator:", f"  {link}"]
        if settings.REDIS_URL:
            lines += ["", "Jobs go to Celery: keep `aparsin worker` running too."]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
