from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotation.releases.downloads import copy_release, prepare_folder
from annotation.releases.reasons import explain_left_out
from annotation.releases.starting import start_release
from aparsin.commands import AparsinCommand
from aparsin.jobs.queueing import COMMAND_HEAD_START
from aparsin.jobs.running import run_in_foreground
from corpus.community.projects import get_project


class Command(AparsinCommand):
    help = "Freeze a named release of what consent allows, under pseudonyms."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--project", required=True, metavar="SLUG")
        parser.add_argument("--name", required=True, help="such as v1.0")
        parser.add_argument("--out", type=Path, metavar="DIR", help="also copy the files to DIR")

    def run(self, options: dict[str, Any]) -> dict[str, Any]:
        project, folder = get_project(options["project"]), options["out"]
        if folder:
            prepare_folder(folder)
        release = start_release(project=project, name=options["name"], delay=COMMAND_HEAD_START)
        run_in_foreground(release.job)
        release.refresh_from_db()
        if folder:
            copy_release(release=release, folder=folder)
        return {
            "name": release.name,
            "state": release.state,
            "manifest": release.manifest,
            "out": str(folder) if folder else None,
        }

    def describe(self, result: dict[str, Any]) -> str:
        manifest = result["manifest"]
        place = result["out"] or "/projects/{project}/releases/{name}/".format(**manifest)
        lines = [
            f"Release {result['name']} is at {place}",
            "Texts: {texts:,}. Answers: {answers:,}.".format(**manifest["counts"]),
        ]
        if left_out := explain_left_out(manifest):
            lines += ["Left out:", *(f"  {what}: {count:,}" for what, count in left_out)]
        return "\n".join(lines)
