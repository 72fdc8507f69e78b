"""`flet build`, as far as it goes without Flutter: its own code reads our settings and plans the package."""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from flet_cli.commands.build import Command
from flet_cli.commands.flutter_base import BaseFlutterCommand
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]

# Stands in for the list that Flet downloads.
_PYTHONS = {
    short: {"full_version": f"{short}.0", "pyodide_version": "0", "android_abis": ["arm64-v8a", "x86_64"]}
    for short in ("3.12", "3.13", "3.14")
}


@dataclass
class Plan:
    project: Path
    template: dict
    """What Flet would fill its Flutter project in with."""
    arguments: list
    """What it would pass to its packager."""

    def values(self, option):
        return [self.arguments[n + 1] for n, word in enumerate(self.arguments) if word == option]

    def requirements(self):
        """Those that the packager's pip would take, which is told the target through `platform.system`."""
        target = {"platform_system": self.values("--platform")[0]}
        asked = map(Requirement, self.values("-r"))
        return {r.name: f"{r.name}{r.specifier}" for r in asked if not r.marker or r.marker.evaluate(target)}

    def copy_app(self, to):
        left_out = {self.project / path for path in self.values("--exclude")}
        shutil.copytree(
            self.project, to, ignore=lambda folder, names: [n for n in names if Path(folder, n) in left_out]
        )


def documented_command(target):
    (line,) = re.findall(rf"^\S*flet build ({target} .*)", (ROOT / "docs/tablet.md").read_text("utf-8"), re.M)
    return shlex.split(line, comments=True)


def plan_build(target, folder):
    """Run the manual's command on a copy of the project, since a build writes beside what it packs."""
    project, manifest = folder / "project", folder / "manifest.json"
    shutil.copytree(ROOT, project, ignore=shutil.ignore_patterns(".*", "__pycache__", "build", "dist"))
    manifest.write_text(json.dumps({"default_python_version": "3.14", "pythons": _PYTHONS}))
    parser, calls = argparse.ArgumentParser(), []
    command = Command(parser)
    target, *options = documented_command(target)
    command.options = parser.parse_args([target, str(project), *options])
    command.target_platform, command.emojis = target, {"checkmark": ""}

    def package(arguments, cwd, env, capture_output):
        calls.append(arguments)
        Path(env["SERIOUS_PYTHON_APP"]).mkdir()
        return subprocess.CompletedProcess(arguments, 0)

    command.run, command.update_status = package, lambda status: None
    with (
        patch.dict(os.environ, FLET_PYTHON_BUILD_MANIFEST=str(manifest)),
        # This is where it would install Flutter.
        patch.object(BaseFlutterCommand, "initialize_command"),
    ):
        command.initialize_command()
        command.validate_entry_point()
        command.setup_template_data()
        command.package_python_app()
    return Plan(project.resolve(), command.template_data, calls[0])
