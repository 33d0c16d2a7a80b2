"""Exports a sandbox with real Godot, and runs the result as a player would."""

import platform
import subprocess
from pathlib import Path

from tests.godot.harness import Run

ARCHITECTURE = {"aarch64": "arm64"}.get(platform.machine(), platform.machine())
PRESET = """
[preset.{number}]

name="{platform}"
platform="{platform}"
runnable=false
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.{number}.options]

custom_template/release="{template}"
binary_format/architecture="{architecture}"
"""


def write_presets(sandbox, *platforms):
    """Debian's Godot has its templates beside it. Otherwise Godot uses its installed ones."""
    template = Path(sandbox.godot.executable).resolve().with_name("godot-template-release")
    settings = {"template": template if template.exists() else "", "architecture": ARCHITECTURE}
    presets = [
        PRESET.format(number=i, platform=name, **settings) for i, name in enumerate(platforms)
    ]
    (sandbox.project / "export_presets.cfg").write_text("".join(presets), "utf-8")


def export(sandbox, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    templates = Path.home() / ".local/share/godot/export_templates"
    link = sandbox.home / "data/godot/export_templates"
    if templates.is_dir() and not link.is_symlink():
        link.parent.mkdir(parents=True, exist_ok=True)
        if link.is_dir():
            link.rmdir()
        link.symlink_to(templates)
    run = sandbox.run("--export-release", "Linux", target, timeout=900)
    assert run.returncode == 0 and not run.errors, run.output
    return run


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
