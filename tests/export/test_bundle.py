"""`rectphys bundle` with no Godot. Other systems' runtimes are run by `dev.py platforms`."""

import functools
import http.server
import os
import re
import socket
import subprocess
import sys
import threading

import pytest
from typer.testing import CliRunner

from rectphys._cli.app import app
from rectphys._packaging.export import desktop, pins, targets, web
from rectphys._packaging.export.cpython import PACKAGES

HOST = targets.host()


@pytest.fixture
def bundle(tmp_path):
    """Bundles a project whose one behaviour has this source."""

    def run(source, *options, exit_code=0):
        project = tmp_path / "game"
        project.mkdir(exist_ok=True)
        (project / "project.godot").write_text("config_version=5\n")
        (project / "level.tscn").write_text('behaviour = "res://frog.py"')
        (project / "frog.py").write_text(source)
        arguments = ["bundle", str(project), str(tmp_path / "out"), *options]
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result.output

    return run


def in_runtime(tmp_path, code):
    python = tmp_path / "out/rectphys-engine" / HOST.name / HOST.program
    done = subprocess.run([python, "-c", code], capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


IMPORTS = """
import decimal, hashlib, lzma, sqlite3, ssl, xml.etree.ElementTree
import numpy.fft, numpy.linalg, numpy.random
from markdown_it import MarkdownIt  # pure, and needs another
import yaml._yaml  # native
from herd import size  # on the path, in no package
from rectphys.drawing import draw
try:
    import absent, winreg, fcntl
except ImportError:
    pass
sqlite3.connect(":memory:").close()
print(size, MarkdownIt().renderInline("*a*"), numpy.linalg.det([[2, 0], [0, 1]]))
"""


def test_what_behaviours_import_works_in_the_runtime(bundle, tmp_path, monkeypatch):
    (tmp_path / "path/herd").mkdir(parents=True)
    (tmp_path / "path/herd/__init__.py").write_text("from iniconfig import __name__\nsize = 7")
    monkeypatch.syspath_prepend(tmp_path / "path")
    bundle(IMPORTS)
    assert in_runtime(tmp_path, IMPORTS) == ["7", "<em>a</em>", "2.0"]
    runtime = tmp_path / "out/rectphys-engine" / HOST.name
    assert {path.name for path in runtime.glob("licences/*")} >= {"mdurl", "pillow", "openssl"}

    # A Mac's runtime finds its native modules under another ending, by this same code.
    for path in (runtime / PACKAGES).rglob("*.cpython-*.so"):
        path.rename(f"{path}.dylib")
    assert in_runtime(tmp_path, desktop.DYLIB_FINDER.decode() + IMPORTS)[0] == "7"


@pytest.mark.parametrize(
    ("target", "line"),
    [
        ("windows-x86_64", "import fcntl"),
        ("linux-arm64", "import winreg"),
        ("macos-universal", "from tkinter import ttk"),
        ("linux-x86_64", "import audioop"),
        ("linux-x86_64", "import not_installed_anywhere"),
        ("web", "import subprocess"),
        ("web", "from threading import Thread"),
        ("web", "from urllib import request"),
    ],
)
def test_an_import_that_the_target_cannot_have_is_an_error(bundle, tmp_path, target, line):
    output = bundle(f"import math\n{line}", "--target", target, exit_code=1)
    assert "frog.py:2: an export for" in output and "cannot import" in output
    assert not (tmp_path / "out").exists()


def test_other_targets_are_refused(bundle):
    assert "--target web" in bundle("", "--target", "android", exit_code=1)
    assert "macos-universal" in bundle("", "--target", "windows", exit_code=1)


def test_a_folder_that_is_not_ours_is_left_alone(bundle, tmp_path):
    (tmp_path / "out/rectphys-engine").mkdir(parents=True)
    (tmp_path / "out/rectphys-engine/notes.txt").touch()
    assert "Move it away" in bundle("", exit_code=1)


def test_a_later_export_needs_no_network_and_replaces_the_first_releases(
    bundle, tmp_path, monkeypatch
):
    bundle("")
    home = tmp_path / "out/rectphys-engine"
    (home / HOST.name).rename(home / "_internal")
    (home / "_internal/settings.json").rename(home / "rectphys-engine")
    (home / "web").mkdir()
    monkeypatch.setattr(subprocess, "run", None)
    monkeypatch.setitem(sys.modules, "rattler", None)
    mask = os.umask(0o077)
    try:
        assert "Downloading" not in bundle("")
    finally:
        os.umask(mask)
    assert {path.name for path in home.iterdir()} == {".gdignore", HOST.name, "project", "web"}
    assert all(path.stat().st_mode & 0o004 for path in (home, *home.rglob("*")))


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RECTPHYS_EXPORT_CACHE", str(tmp_path / "cache"))


def test_with_no_network_the_error_says_what_to_do(bundle, empty_cache, tmp_path, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv(pins.MIRROR, f"http://127.0.0.1:{deaf.getsockname()[1]}")
        output = bundle("", exit_code=1)
    assert "needs the internet" in output and str(tmp_path / "cache") in output


def test_a_download_with_another_hash_is_not_used(bundle, empty_cache, tmp_path, monkeypatch):
    for pin in pins.of(HOST)["python"]:
        (tmp_path / "mirror" / pin["file"]).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "mirror" / pin["file"]).write_text("Sign in to use this network")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        monkeypatch.setenv(pins.MIRROR, f"http://127.0.0.1:{server.server_port}")
        try:
            assert "does not have the pinned hash" in bundle("", exit_code=1)
        finally:
            server.shutdown()
    assert not list(tmp_path.glob("cache/downloads/*"))


def test_a_page_gets_our_script_once_and_before_its_own(tmp_path):
    page = tmp_path / "index.html"
    page.write_bytes(b"<!-- <script> -->\r\n<SCRIPT src='index.js'></SCRIPT>")
    for build in "12":
        web.link(page, f"rectphys-engine/web/rectphys.js?{build}")
    before, check, after = re.split(rb"(?s)(<script id=.*?</script>\n)", page.read_bytes())
    assert (
        before
        == b'<!-- <script> -->\r\n<script src="rectphys-engine/web/rectphys.js?2"></script>\n'
    )
    assert b"rectphys-engine is missing" in check and after == b"<SCRIPT src='index.js'></SCRIPT>"
