"""Names from users' and strangers' files are shown as they are, and no terminal obeys them."""

import os
import re

import pytest
from typer.testing import CliRunner

import rectphys
from rectphys._cli.app import app
from tests.levels.samples import FLOOR, HERO, PLATFORMER, body, scene, write
from tests.replay import testers

CODES = "\x1b]0;title\x07\x9b2J\r\u202e"
pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows allows no such file names")


def output_of(*arguments, **options):
    runner = CliRunner()
    return runner.invoke(app, arguments, catch_exceptions=False, color=True, **options).output


@pytest.mark.parametrize("name", ["cave{old}.tscn", "cave[old].tscn", "[bold]:smile:{0.tscn"])
def test_a_progress_bar_shows_a_scenes_name(tmp_path, name):
    write(tmp_path, {"project.godot": "", name: scene(FLOOR, HERO, resources=PLATFORMER)})
    terminal = {"TTY_COMPATIBLE": "1", "FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": "120"}
    output = output_of("explore", str(tmp_path / name), "--states=100", env=terminal)
    assert f"Exploring {name}" in output


@pytest.mark.parametrize(
    "arguments",
    [
        "replay sent",
        "replay sent/a.rprec",
        "render sent -o a.png",
        "render sent/a.rprec -o a.png",
        "render sent -o a.png --scene other.tscn",
        "run level.tscn --ticks=1",
        "check .",
        "explore . --states=10",
        f"run {CODES}.tscn",
        f"doctor {CODES}",
        f"install {CODES}",
        f"convert {CODES}",
        f"bundle {CODES} out",
    ],
    ids=lambda text: ascii(text)[1:30],
)
def test_no_command_prints_a_control_code(tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    odd = body(f"A{CODES[:-2]}", (300, 0), gravty_scale=0)
    level = scene(FLOOR, HERO, odd, resources=PLATFORMER)
    write(tmp_path, {"project.godot": "", "level.tscn": level, f"{CODES}.tscn": "?"})
    with monkeypatch.context() as stranger:
        stranger.setattr(rectphys, "__version__", CODES)
        testers.record(tmp_path / "sent/a.rprec", (1, 5), scene=f"{CODES}\nforged")
    output = re.sub(r"\x1b\[\d+m", "", output_of(*arguments.split(" ")))
    assert "title" in output and not set(output) & set("\x1b\x07\x9b\u202e")
    assert "\nforged" not in output
