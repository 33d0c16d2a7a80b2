"""A Windows Godot under Wine, with the Windows addon zip's own Python."""

import asyncio
import functools
import json
import shutil
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import rattler

from rectphys import explore, load_level
from rectphys._packaging.export import cache, fetch, pins, targets
from rectphys.replay import Recording
from tests.bridge.test_faults import SLOW_COMPILE, SLOW_NUMPY
from tests.bridge.test_nodes import CASES
from tests.editor.sandbox import Sandbox
from tests.godot.harness import ROOT, cases
from tests.platforms import machines

SUITES = [(f"tests/bridge/{suite}.gd", case) for suite, case in CASES]
FOUND_RUN = "tests/games/found_run.gd"
for path in sorted({*ROOT.glob("tests/games/*.gd")} - {ROOT / FOUND_RUN}):
    SUITES += [(path.relative_to(ROOT).as_posix(), case) for case in cases(path)]
FAULTS = "tests/bridge/faults.gd"
# Wine starts a program slowly, so a fault may be seen this many seconds late.
LATE = 10
# A patch reaches only the child. On Windows a launcher does not keep the engine out of the game.
AS_CHILD = {"RECTPHYS_ENGINE": "process"}


@pytest.fixture(scope="module")
def windows(godot_path, wine, tmp_path_factory):
    sandbox = Sandbox.create(godot_path, tmp_path_factory.mktemp("windows"))
    machines.unzip_addon("windows-x86_64", sandbox.project)
    sandbox.copy("project.godot", "scenes", "examples", "tests/bridge", "tests/godot")
    sandbox.copy("tests/games", "tests/install/game", "tests/platforms/arguments.gd")
    sandbox.import_project()
    return machines.WindowsGodot(machines.windows_template(), sandbox.project, wine=wine)


@pytest.fixture(scope="module")
def python(windows, wine, note):
    """The first Play unpacks it."""
    start = time.perf_counter()
    run = windows.run("--fixed-fps", "60", "res://tests/install/game/game.tscn")
    note("windows: seconds for a first Play under Wine", time.perf_counter() - start)
    assert "crate at (0.0, 92.0)" in run.output and not run.errors, run.output
    assert "engine mode: inside" in run.output, run.output
    return next(wine.prefix.glob("drive_c/users/*/AppData/*/rectphys/runtimes/*/bin/*.exe"))


@pytest.fixture(scope="module")
def run_of(windows, python):
    return functools.cache(lambda suite: windows.in_mode("inside").run_suite(suite, timeout=900))


@pytest.mark.parametrize(("suite", "case"), SUITES)
def test_nodes_and_games(run_of, suite, case):
    run_of(suite).check_case(case)


def test_a_run_found_on_linux_finishes_the_meadow(windows, python):
    found = explore(load_level(ROOT / "scenes/platformer.tscn"), states=200_000, survey=False)
    (windows.project / "run.json").write_text(json.dumps(found.run))
    windows.run_suite(FOUND_RUN, "res://run.json").check_case("test_the_run_wins")


def test_an_export_wins_the_games_with_the_hashes_of_linux(export, wine, linux_wins):
    run = wine.run(
        export("windows", "game.exe"), "--headless", "--fixed-fps", "60", "--", "--autoplay"
    )
    assert machines.wins(run.output) == linux_wins and not run.errors, run.output


def test_a_tester_saves_a_recording_that_replays_on_linux(export, wine):
    run = wine.run(export("windows", "game.exe"), "--headless", "--", "--save")
    assert "engine mode: inside" in run.output, run.output
    path = wine.prefix / "drive_c" / machines.saved_file(run.output).removeprefix("C:/")
    replay = Recording(path).replay()
    assert replay.ticks >= 60 and replay.first_difference is None


def test_an_export_made_on_windows_runs_on_linux(windows, wine, python, tmp_path):
    """With this machine's downloads, since Wine does not trust the same certificates."""
    fetch.pinned_wheels(targets.TARGETS["windows-x86_64"], "client")
    shutil.copytree(cache.folder() / "downloads", tmp_path / "cache/downloads")
    game = shutil.copytree(windows.project, tmp_path / "game", ignore=shutil.ignore_patterns(".*"))
    (game / "tests/bridge/visitor.py").unlink()  # it imports shapely, which this Python lacks
    bundle = ["-m", "rectphys", "bundle", game, tmp_path, "--target", "linux-x86_64"]
    run = wine.run(python, *bundle, RECTPHYS_EXPORT_CACHE=tmp_path / "cache")
    assert run.returncode == 0, run.output
    program = tmp_path / "rectphys-engine/linux-x86_64/bin/rectphys-engine"
    program.chmod(0o755)  # as the game does
    subprocess.run([program, "-c", "import rectphys, lzma; rectphys.World().step()"], check=True)


def test_arguments_arrive_as_they_were_given(windows, python):
    run = windows.run_suite("tests/platforms/arguments.gd", RECTPHYS_PYTHON=python)
    run.check_case("test_arguments")


def launcher(folder, *lines):
    path = folder / "my python.bat"
    path.write_text("\r\n".join(["@echo off", *lines, ""]))
    return path


def patched(folder, python, patch):
    (folder / "main.py").write_text(f"{patch}\nfrom rectphys._bridge.server import main\nmain()\n")
    return launcher(folder, f'"{machines.on_z(python)}" "{machines.on_z(folder / "main.py")}"')


def failure(windows, case, **environment):
    run = windows.run_suite(FAULTS, case, timeout=90, **environment)
    run.check_case(case)
    assert run.values["seconds"] < 4 + LATE
    return run.values["message"]


def ends_soon(mark):
    """Whether no process of this machine has the mark among its arguments."""

    def is_there(path):
        try:
            return mark.encode() in path.read_bytes()
        except OSError:
            return False

    for _ in range(100):
        if not any(map(is_there, Path("/proc").glob("[0-9]*/cmdline"))):
            return True
        time.sleep(0.1)
    return False


@pytest.mark.parametrize(
    ("patch", "message"),
    [
        ("import sys; sys.path[2:] = []", "lacks the package rectphys"),
        ("import sys; sys.modules['numpy'] = None", "numpy"),
        ("import rectphys; rectphys.__version__ = '9.9.9'", "is version 9.9.9"),
        ("print('Welcome to another program', flush=True)", "did not answer as the engine does"),
    ],
)
def test_a_failed_start(windows, python, tmp_path, patch, message):
    engine = patched(tmp_path, python, patch)
    settings = {"RECTPHYS_PYTHON": engine, "RECTPHYS_TIMEOUT": LATE}
    settings |= AS_CHILD if message == "numpy" else {}  # the others fail before that is chosen
    assert message in failure(windows, "test_a_failed_start", **settings)


def test_a_named_python_that_is_not_there(windows):
    message = failure(windows, "test_a_failed_start", RECTPHYS_PYTHON="C:/no/python.exe")
    assert "no Python at C:/no/python.exe" in message


def test_a_launcher_that_stalls_does_not_freeze_godot(windows, python, tmp_path):
    engine = patched(tmp_path, python, "import time; time.sleep(100)")
    message = failure(windows, "test_a_failed_start", RECTPHYS_PYTHON=engine)
    assert "did not answer for 4 s while starting" in message


@pytest.mark.parametrize(
    "case",
    [
        "test_an_engine_that_dies",
        "test_an_engine_that_hangs",
        "test_one_engine_serves_every_scene",
        "test_a_new_world_gets_a_new_engine_while_the_old_one_is_still_there",
    ],
)
@pytest.mark.parametrize("is_behind_a_launcher", [False, True])
def test_an_engine_ends_with_what_it_started(windows, python, tmp_path, case, is_behind_a_launcher):
    environment = {"MAYFLY_OFFSPRING": tmp_path, "RECTPHYS_TIMEOUT": LATE}
    if is_behind_a_launcher:
        environment["RECTPHYS_PYTHON"] = patched(tmp_path, python, "")
    game = windows if "die" not in case and "new_engine" not in case else windows.in_mode("process")
    run = game.run_suite(FAULTS, case, timeout=90, **environment)
    run.check_case(case)
    assert ends_soon(tmp_path.name)
    assert "hangs" not in case or "the mayfly has offspring" in run.output


def test_a_slow_import_is_no_hang(windows, python, tmp_path):
    case, engine = "test_one_engine_serves_every_scene", patched(tmp_path, python, SLOW_NUMPY)
    windows.run_suite(FAULTS, case, RECTPHYS_PYTHON=engine, **AS_CHILD).check_case(case)


def test_a_slow_compile_is_no_hang(windows, python, tmp_path):
    engine = patched(tmp_path, python, SLOW_COMPILE)
    run = windows.run_suite(
        FAULTS, "test_a_slow_compile", RECTPHYS_PYTHON=engine, RECTPHYS_TIMEOUT=LATE, **AS_CHILD
    )
    run.check_case("test_a_slow_compile")


def test_a_record_that_a_store_python_wrote_is_found(windows, wine, tmp_path):
    (local,) = wine.prefix.glob("drive_c/users/*/AppData/Local")
    store = local / "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0"
    (store / "LocalCache/Roaming/rectphys").mkdir(parents=True)
    record = {"version": 1, "python": machines.on_z(launcher(tmp_path, "exit 1"))}
    (store / "LocalCache/Roaming/rectphys/interpreter.json").write_text(json.dumps(record))
    try:
        assert record["python"] in failure(windows, "test_a_failed_start")
    finally:
        shutil.rmtree(store)


def windows_tar(folder):
    """bsdtar, which Windows 10 has as tar.exe and Wine lacks. Returns its folder."""

    async def install():
        records = await rattler.solve(
            [pins.CHANNEL],
            ["libarchive"],
            platforms=["win-64", "noarch"],
            virtual_packages=[windows],
        )
        await rattler.install(
            records, folder, platform=rattler.Subdir("win-64"), show_progress=False
        )

    name, version = rattler.PackageName("__win"), rattler.Version("10")
    windows = rattler.GenericVirtualPackage(name, version, rattler.BuildString("0"))
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, install()).result()
    return folder / "Library/bin"


def fit_python_to_wine(wine):
    """Wine 8 lacks CopyFile2 and part of WMI, so have the fetched Python do without them."""
    pattern = "drive_c/users/*/AppData/Roaming/rectphys/pythons/*/env/Lib"
    while not (found := list(wine.prefix.glob(pattern))):
        time.sleep(0.05)
    text = "import sys, _winapi; del _winapi.CopyFile2; sys.modules['_wmi'] = None"
    (found[0] / "sitecustomize.py").write_text(text)


def test_set_up_gets_a_python_for_a_teammate_on_windows(godot_path, wine, tmp_path):
    """From a mirror on this machine, since this Godot has no TLS."""
    sandbox = Sandbox.create(godot_path, tmp_path)
    machines.unzip_addon("linux-x86_64", sandbox.project)
    sandbox.copy("tests/godot", "tests/platforms/set_up.gd").import_project()
    wanted = pins.of(targets.TARGETS["windows-x86_64"])
    for pin in wanted["python"] + wanted["micromamba"]:
        with ThreadPoolExecutor() as pool:
            pool.submit(fetch.conda_package, pin, tmp_path / "unpacked").result()
        (copy := tmp_path / "mirror" / pin["file"]).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(next(cache.folder().glob(f"downloads/{pin['sha256']}*")), copy)
    threading.Thread(target=fit_python_to_wine, args=[wine], daemon=True).start()
    programs = windows_tar(tmp_path / "tar")
    shutil.copy(programs / "bsdtar.exe", wine.prefix / "drive_c/windows/system32/tar.exe")
    godot = machines.WindowsGodot(machines.windows_template(), sandbox.project, wine=wine)
    try:
        with machines.hosting(tmp_path / "mirror") as address:
            environment = {pins.MIRROR: address, "WINEPATH": programs}
            run = godot.run_suite("tests/platforms/set_up.gd", timeout=1200, **environment)
    finally:
        for record in wine.prefix.glob("drive_c/users/*/AppData/*/rectphys/interpreter.json"):
            record.unlink()
    run.check_case("test_set_up")
    assert "Downloading what the engine needs" in run.output
