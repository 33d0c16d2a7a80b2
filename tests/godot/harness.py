"""Runs real Godot for the tests.

Godot exits with 0 after a script error, or hangs, so every run has a timeout, its output is
searched for errors, and a suite must print a closing line.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ERROR = re.compile(r"^(?:SCRIPT ERROR|ERROR|USER ERROR|USER SCRIPT ERROR): .*", re.MULTILINE)
CLOSING_LINE = "@@finished"
MODES = ("inside", "process")


def find_godot():
    """The Godot executable: the GODOT variable, then PATH. None when there is none."""
    return os.environ.get("GODOT") or shutil.which("godot") or shutil.which("godot4")


def engine_environment(**changes):
    """An environment in which Godot starts this checkout's engine. None removes a variable."""
    environment = os.environ | {
        "RECTPHYS_PYTHON": sys.executable,
        "PYTHONPATH": str(ROOT / "pylib"),
        "GODOT_SILENCE_ROOT_WARNING": "1",
    }
    return {
        name: str(value) for name, value in (environment | changes).items() if value is not None
    }


@dataclass
class Run:
    """What one Godot process did. `output` is its stdout and stderr together."""

    returncode: int
    output: str

    @property
    def errors(self):
        return ERROR.findall(self.output)

    @property
    def values(self):
        """What the script gave to `report(name, value)`."""
        found = re.findall(r"^@@value (\S+) (.*)$", self.output, re.MULTILINE)
        return {name: json.loads(value) for name, value in found}

    def check_case(self, name):
        """Assert that one `test_` function of a suite ran, checked something and passed."""
        found = re.search(rf"^@@begin {name}$(.*?)^@@end (\d+)$", self.output, re.M | re.S)
        assert found, f"{name} did not finish:\n{self.output[-4000:]}"
        output, checks = found.groups()
        assert "@@failed" not in output, output
        errors = ERROR.findall(output)
        for text in re.findall(r"^@@expect (.*)$", output, re.MULTILINE):
            matching = [error for error in errors if re.search(text, error)]
            assert matching, f"no error matches {text!r}:\n{output}"
            errors.remove(matching[0])
        assert not errors, output
        assert int(checks) > 0, f"{name} checked nothing"


@dataclass
class Godot:
    """A Godot executable and a project that it has imported."""

    executable: str
    project: Path = ROOT
    #: Where the engine must run. None leaves that to the defaults.
    mode: str | None = None

    def in_mode(self, mode):
        return replace(self, mode=mode)

    def command(self, *arguments):
        return [self.executable, "--headless", "--path", str(self.project), *map(str, arguments)]

    def run(self, *arguments, timeout=120, **environment):
        """Run headless. Keywords set environment variables."""
        if self.mode is not None:
            environment["RECTPHYS_ENGINE"] = self.mode
        try:
            done = subprocess.run(
                self.command(*arguments),
                env=engine_environment(**environment),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                timeout=timeout,
            )
        except subprocess.TimeoutExpired as expired:
            output = (expired.output or b"").decode(errors="replace")
            raise AssertionError(f"Godot ran for over {timeout} s:\n{output[-4000:]}") from None
        return Run(done.returncode, done.stdout.decode(errors="replace").replace("\r\n", "\n"))

    def import_project(self):
        """Let `class_name` and textures resolve, as opening the editor once does."""
        run = self.run("--import", timeout=300)
        assert run.returncode == 0, run.output
        return self

    def run_suite(self, script, *arguments, timeout=240, **environment):
        """Run a script that extends suite.gd, unthrottled. Arguments name the cases to run."""
        options = ["--fixed-fps", "60", "-s", script, "--", *arguments]
        run = self.run(*options, timeout=timeout, **environment)
        assert CLOSING_LINE in run.output and run.returncode == 0, run.output[-6000:]
        assert not ERROR.findall(run.output.partition(CLOSING_LINE)[2]), run.output[-6000:]
        if self.mode is not None:
            assert run.values["first_mode"] == self.mode, run.output[-6000:]
        return run


def cases(script):
    """The names of a suite's `test_` functions, to parametrize over."""
    return re.findall(r"^func (test_\w+)\(", Path(script).read_text("utf-8"), re.MULTILINE)
