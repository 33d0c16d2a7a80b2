"""Exports a sandbox with real Godot, and runs the result as a player would."""

import json
import platform
import subprocess
from pathlib import Path

from tests.godot.harness import Run

ARCHITECTURE = {"aarch64": "arm64"}.get(platform.machine(), platform.machine())
PRESET = """
[preset.{number}]

name="{name}"
platform="{platform}"
runnable=false
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.{number}.options]

"""


def write_presets(sandbox, *platforms, **named):
    """A preset for each platform, and for each `name=(platform, options)`.

    Debian's Godot has its templates beside it. Otherwise Godot uses its installed ones.
    """
    template = Path(sandbox.godot.executable).resolve().with_name("godot-template-release")
    usual = {
        "custom_template/release": str(template) if template.exists() else "",
        "binary_format/architecture": ARCHITECTURE,
    }
    text = ""
    presets = {name: (name, {}) for name in platforms} | named
    for number, (name, (system, options)) in enumerate(presets.items()):
        text += PRESET.format(number=number, name=name, platform=system)
        for key, value in (usual | options).items():
            text += f"{key}={json.dumps(value, default=str)}\n"
    (sandbox.project / "export_presets.cfg").write_text(text, "utf-8")


def export(sandbox, target, preset="Linux", **changes):
    target.parent.mkdir(parents=True, exist_ok=True)
    templates = Path.home() / ".local/share/godot/export_templates"
    link = sandbox.home / "data/godot/export_templates"
    if templates.is_dir() and not link.is_symlink():
        link.parent.mkdir(parents=True, exist_ok=True)
        if link.is_dir():
            link.rmdir()
        link.symlink_to(templates)
    run = sandbox.run("--export-release", preset, target, timeout=900, **changes)
    assert run.returncode == 0 and not run.errors, run.output
    return run


def size_of(folder):
    """In megabytes."""
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def player_environment(home):
    """No Python on PATH, an empty home, and a setting that must not matter."""
    home.mkdir(exist_ok=True)
    return {"HOME": str(home), "PATH": str(home / "nothing"), "RECTPHYS_BOUNDS_CHECKS": "1"}


def play(game, home, *arguments):
    done = subprocess.run(
        [game, "--headless", *arguments],
        env=player_environment(home),
        cwd=home,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=240,
    )
    return Run(done.returncode, done.stdout)
