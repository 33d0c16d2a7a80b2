"""Run by `python3 tools/dev.py platforms`, which builds what these fixtures name."""

import functools
import json
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from rectphys._packaging.export import fetch, pins, targets
from tests.editor.sandbox import Sandbox
from tests.export import exporting
from tests.godot.harness import ROOT
from tests.platforms import machines


@pytest.fixture(scope="session", autouse=True)
def note():
    """Keeps a measured figure in build/platforms/figures.json."""
    machines.RESULTS.mkdir(parents=True, exist_ok=True)
    (machines.RESULTS / ".gdignore").touch()
    figures = {}

    def keep(name, value):
        figures[name] = round(value, 1)
        (machines.RESULTS / "figures.json").write_text(json.dumps(figures, indent=1))

    return keep


@pytest.fixture(scope="session")
def games(tmp_path_factory):
    """This repository's project without its tests, some of whose behaviours cannot be exported."""
    folder = tmp_path_factory.mktemp("games")
    shutil.copy(ROOT / "project.godot", folder)
    shutil.copytree(ROOT / "scenes", folder / "scenes")
    return folder


@pytest.fixture(scope="session")
def bundled(games, tmp_path_factory):
    """The engine's folder for a target, from `rectphys bundle` on the games."""

    @functools.cache
    def bundle(target):
        out = tmp_path_factory.mktemp(target)
        command = [sys.executable, "-m", "rectphys", "bundle", games, out, "--target", target]
        subprocess.run(command, check=True)
        return out / "rectphys-engine"

    return bundle


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    work = tmp_path_factory.mktemp("wine")
    wine = machines.Wine(work / "prefix")
    wine.run("wineboot", "-i")
    wine.run("winecfg", "-v", "win10")
    # Windows 10 has both of these. Wine 8 has too little of the first, and lacks the second.
    system = wine.prefix / "drive_c/windows/system32"
    packages = pins.of(targets.TARGETS["windows-x86_64"])["python"]
    pin = next(pin for pin in packages if pin["name"] == "ucrt")
    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop
        ucrt = pool.submit(fetch.conda_package, pin, work).result()
    (system / "ucrtbase.dll").unlink()
    shutil.copy(ucrt / "ucrtbase.dll", system)
    source = ROOT / "tests/platforms/bcryptprimitives.c"
    compiler = ["x86_64-w64-mingw32-gcc-posix", "-shared", source, "-ladvapi32"]
    subprocess.run([*compiler, "-o", system / "bcryptprimitives.dll"], check=True)
    wine.overrides += ";ucrtbase=n,b"
    with wine.server():
        yield wine


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[*quiet, "--enable-unsafe-swiftshader"]
        )


@pytest.fixture(scope="session")
def designer(godot_path, tmp_path_factory):
    """The demo with Linux's addon zip unzipped into it. It exports with no Python."""
    sandbox = Sandbox.create(godot_path, tmp_path_factory.mktemp("designer"))
    machines.unzip_addon("linux-x86_64", sandbox.project)
    sandbox.copy("tests/platforms/tester.gd", "tests/platforms/onlooker.gd")
    sandbox.copy("project.godot", "scenes").import_project()
    mac = tmp_path_factory.mktemp("mac") / "template.zip"
    with zipfile.ZipFile(mac, "w") as archive, ThreadPoolExecutor() as pool:
        for name, content in pool.submit(machines.mac_template).result().items():
            archive.writestr(f"macos_template.app/Contents/{name}", content)
    web = {"custom_template/release": machines.web_template(), "variant/thread_support": False}
    web |= {"vram_texture_compression/for_desktop": False}
    windows = {"custom_template/release": machines.windows_template()}
    windows |= {"application/modify_resources": False}
    app = {"custom_template/release": mac, "custom_template/debug": mac}
    app |= {"application/bundle_identifier": "org.example.frogs"}
    app |= {"binary_format/architecture": "universal", "codesign/codesign": 1}
    signed = {"codesign/enable": True, "codesign/timestamp": False}
    records = {"rectphys/record_play_tests": True}
    exporting.write_presets(
        sandbox,
        linux=("Linux", records),
        windows=("Windows Desktop", windows | records),
        web=("Web", web | records),
        signed_windows=("Windows Desktop", windows | signed),
        mac=("macOS", app),
        rcodesign_mac=("macOS", app | {"codesign/codesign": 2}),
        unsigned_mac=(
            "macOS",
            app | {"binary_format/architecture": "arm64", "codesign/codesign": 0},
        ),
    )
    with (sandbox.project / "project.godot").open("a") as settings:
        settings.write("[rendering]\ntextures/vram_compression/import_etc2_astc=true\n")
        settings.write('[autoload]\nTester="*res://tests/platforms/tester.gd"\n')
        settings.write('Onlooker="*res://tests/platforms/onlooker.gd"\n')
    return sandbox


@pytest.fixture(scope="session")
def export(designer, tmp_path_factory):
    empty = tmp_path_factory.mktemp("no python")

    def run(preset, name, **changes):
        target = tmp_path_factory.mktemp(preset) / "Frösche 蛙" / name
        exporting.export(designer, target, preset, **machines.without_python(empty) | changes)
        return target

    return run


@pytest.fixture(scope="session")
def linux_wins(godot):
    """How the scripted play of each game ends on Linux, hash included."""
    run = godot.run("--fixed-fps", "60", "--", "--autoplay", timeout=600)
    wins = machines.wins(run.output)
    assert run.returncode == 0 and len(wins) >= 3, run.output
    return wins
