"""A throwaway Godot project with rectphys installed, and per-user folders of its own."""

import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from tests.godot.harness import CLOSING_LINE, ROOT, Godot, engine_environment

SETTINGS = """config_version=5

[application]

config/name="Sandbox"

[editor]

run/main_run_args="--headless"
"""


@dataclass
class Sandbox:
    godot: Godot
    home: Path

    @classmethod
    def create(cls, executable, folder):
        project = folder / "mein Spiel größe 蛙"
        project.mkdir(parents=True)
        (project / "project.godot").write_text(SETTINGS)
        return cls(Godot(executable, project), folder / "home")

    @property
    def project(self):
        return self.godot.project

    def environment(self, **changes):
        """What to change in the environment, so that nothing of the real user's is written."""
        config, data = self.home / "config", self.home / "data"
        return {"XDG_CONFIG_HOME": config, "XDG_DATA_HOME": data, "APPDATA": config} | changes

    def command(self, *arguments, code=0, **changes):
        """Run a program that must exit with `code`, and return its output."""
        done = subprocess.run(
            list(map(str, arguments)),
            env=engine_environment(**self.environment(**changes)),
            cwd=self.project.parent,
            capture_output=True,
            encoding="utf-8",
            timeout=900,
        )
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout + done.stderr

    def install(self):
        self.command(sys.executable, "-m", "rectphys", "install", self.project)
        return self

    def copy(self, *paths):
        """Copy files and folders from this repository, to the same place in the project."""
        for path in paths:
            target = self.project / path
            target.parent.mkdir(parents=True, exist_ok=True)
            if (ROOT / path).is_dir():
                shutil.copytree(ROOT / path, target, dirs_exist_ok=True)
            else:
                shutil.copy(ROOT / path, target)
        return self

    def run(self, *arguments, timeout=300, **changes):
        return self.godot.run(*arguments, timeout=timeout, **self.environment(**changes))

    def import_project(self):
        run = self.run("--import")
        assert run.returncode == 0 and not run.errors, run.output
        return self

    def run_in_editor(self, script, *arguments, **options):
        """Run a suite that extends editor_suite.gd inside the real editor."""
        run = self.run("--editor", "-s", script, "--", *arguments, **options)
        assert CLOSING_LINE in run.output, run.output[-6000:]
        return run
