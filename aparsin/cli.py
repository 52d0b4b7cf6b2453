"""The `aparsin` command, which is also manage.py."""

import os
import sys

COMMANDS = {
    "serve": "start the web server (try --demo)",
    "worker": "run jobs with Celery, where REDIS_URL is set",
    "import": "read sheets of texts, verdicts or labels into a project",
    "adduser": "add a person to a project",
    "campaign": "open a campaign",
    "report": "print counts and agreement",
    "release": "freeze a named release",
    "transliterate": "draft lines of standard input in Latin letters",
}
HELP = ("-h", "--help")


def usage() -> str:
    lines = "\n".join(f"  {name:<14}{summary}" for name, summary in COMMANDS.items())
    return (
        f"usage: aparsin COMMAND [options]\n\n{lines}\n\n"
        "`aparsin COMMAND --help` lists a command's options; `aparsin help` lists Django's."
    )


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or arguments[0] in HELP:
        print(usage())
        return

    # Imported late, so that --help answers at once.
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import OperationalError

    from aparsin.store import prepare_store

    os.environ["DJANGO_SETTINGS_MODULE"] = "aparsin.settings"
    try:
        django.setup()
        if arguments[0] in COMMANDS and not set(HELP) & set(arguments):
            prepare_store()
    except ImproperlyConfigured as error:
        sys.exit(f"aparsin: {error}")
    except OperationalError as error:
        sys.exit(f"aparsin: the database cannot be opened: {error}")
    execute_from_command_line(["aparsin", *arguments])
