import subprocess
import sys
from pathlib import Path

import pytest

from tests.godot.harness import ROOT
from tools import get_godot


def no_download():
    raise AssertionError("Godot should not be fetched")


def test_godot_named_by_the_variable_comes_first(godot_path, monkeypatch):
    monkeypatch.setenv("GODOT", godot_path)
    assert get_godot.find(no_download).name == Path(godot_path).name


@pytest.mark.parametrize("program", ["/no/such/godot", sys.executable])
def test_a_variable_that_names_no_godot_is_an_error(program, monkeypatch):
    monkeypatch.setenv("GODOT", program)
    with pytest.raises(get_godot.GodotError, match="which is not Godot"):
        get_godot.find(no_download)


def test_off_debian_the_error_says_where_to_get_godot(tmp_path, monkeypatch):
    monkeypatch.delenv("GODOT", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(get_godot.GodotError, match=r"godotengine\.org/download"):
        get_godot.find(no_download)


def test_an_unknown_command_prints_the_usage_and_fails():
    done = subprocess.run([sys.executable, ROOT / "tools/dev.py", "paly"], capture_output=True)
    assert done.returncode == 2 and b"dev.py play" in done.stdout
