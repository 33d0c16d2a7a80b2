"""Of a user's pip settings, only their way to an index counts."""

import subprocess
import sys
import zipfile

import pytest

from rectphys._packaging import pip_settings
from rectphys._packaging.export import fetch, pins, targets

HOSTILE = {"user": "true", "target": "elsewhere", "dest": "elsewhere", "quiet": "3"}
HOSTILE |= {"require-virtualenv": "true", "require-hashes": "true", "no-binary": ":all:"}
HOSTILE |= {"constraint": "absent.txt", "dry-run": "true"}


@pytest.fixture(params=["file", "variables"])
def settings(request, tmp_path, monkeypatch):
    """With a folder for an index, which has one wheel."""
    (tmp_path / "wheels").mkdir()
    with zipfile.ZipFile(tmp_path / "wheels/frog-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("frog.py", "legs = 4")
        wheel.writestr("frog-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: frog\nVersion: 1")
        wheel.writestr("frog-1.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any")
        wheel.writestr("frog-1.dist-info/RECORD", "")
    chosen = HOSTILE | {"no-index": "true", "find-links": (tmp_path / "wheels").as_uri()}
    monkeypatch.setenv("RECTPHYS_EXPORT_CACHE", str(tmp_path / "cache"))
    if request.param == "file":
        monkeypatch.delenv("PIP_FIND_LINKS", raising=False)
        lines = [f"{key} = {value}" for key, value in chosen.items()]
        (tmp_path / "pip.conf").write_text("\n".join(["[global]", *lines]))
        monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    else:
        for key, value in chosen.items():
            monkeypatch.setenv("PIP_" + key.upper().replace("-", "_"), value)


def test_an_export_downloads(settings):
    assert fetch.wheel(targets.WEB, "frog==1")["frog.py"] == b"legs = 4"


def test_set_up_installs(settings, tmp_path):
    command = [sys.executable, "-m", "pip", "install", "--prefix", tmp_path / "env", "frog"]
    environment = pip_settings.environment(sys.executable, "install")
    subprocess.run(command, env=environment, cwd=tmp_path, check=True)
    assert list((tmp_path / "env").rglob("frog.py"))


def test_every_pinned_wheel_is_a_final_release():
    from packaging.version import Version

    for target in targets.TARGETS.values():
        for group in {"game", "editor", "client"} & pins.of(target).keys():
            for line in pins.of(target)[group]:
                assert not Version(line.split()[0].partition("==")[2]).is_prerelease, line
