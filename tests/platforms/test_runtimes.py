"""Each target's runtime, from `rectphys bundle`, with no Godot."""

import gzip
import io
import json
import re
import subprocess
import sys
import tarfile
import time

import pytest

from rectphys._packaging.export import cache, cpython, imports, targets
from rectphys._packaging.setup.files import read_tree
from tests.export.exporting import size_of
from tests.godot.harness import ROOT, Run
from tests.platforms import hashes, machines

LIMITS = {"windows-x86_64": 60, "linux-x86_64": 80, "linux-arm64": 80, "web": 25}
LIMITS |= {"macos-arm64": 60, "macos-x86_64": 60, "macos-universal": 120}
RUNNABLE = ["windows-x86_64", "linux-x86_64", "linux-arm64", "web"]
NOT_IN_A_PAGE = {"cli", "editor", "export", "fuzz", "games", "install", "platforms", "promises"}
NOT_IN_A_PAGE |= {"beside_godot", "convert", "scripted"}  # which need Godot

IN_PAGE = """async (code) => {
  const { loadPyodide } = await import("./web/pyodide.js");
  const { default: createPyodideModule } = await import("./web/pyodide.asm.js");
  const lines = [], indexURL = new URL("web/", location).href;
  const script = await (await fetch("web/rectphys.js")).text();
  const lockFileContents = JSON.parse(script.match(/BUILD = (.*);/)[1]).lock;
  const options = { indexURL, packageBaseUrl: indexURL, lockFileContents, createPyodideModule };
  const python = await loadPyodide({ ...options, stdout: (line) => lines.push(line) });
  const get = async (name) => new Uint8Array(await (await fetch(name)).arrayBuffer());
  const unpack = python.runPython(script.match(/UNPACK = `([^`]*)`/)[1]);
  unpack(await get("web/packages.zip.xz"), await get("web/code.zip.xz"), await get("web/game.zip"));
  python.unpackArchive(await get("repository.zip"), "zip", { extractDir: "/game" });
  python.runPython("import sys; sys.path.append('/game/lib'); sys.argv[1:] = ['/game']");
  python.runPython(code);
  return lines.join("\\n");
}"""


@pytest.fixture
def run_in(bundled, request, tmp_path):
    """Runs a script in a target's Python, with this repository as its argument."""

    def run(target, code, more=None):
        script = tmp_path / "script.py"
        script.write_text(code, "utf-8")
        if target == "web":
            files = cache.under("scenes", read_tree(ROOT / "scenes"))
            files["project.godot"] = (ROOT / "project.godot").read_bytes()
            files |= cache.under("addons", read_tree(ROOT / "addons"))
            (tmp_path / "repository.zip").write_bytes(cache.zip_of(files | (more or {}), False))
            (tmp_path / "web").symlink_to(bundled(target) / "web")
            with machines.hosting(tmp_path) as address:
                page = request.getfixturevalue("browser").new_page()
                page.goto(address)
                return Run(0, page.evaluate(IN_PAGE, code))
        python = bundled(target) / target / targets.TARGETS[target].program
        if target.startswith("windows"):
            return request.getfixturevalue("wine").run(python, script, ROOT)
        qemu = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"] * (target == "linux-arm64")
        done = subprocess.run([*qemu, python, script, ROOT], capture_output=True, text=True)
        return Run(done.returncode, done.stdout + done.stderr)

    return run


@pytest.mark.parametrize("target", LIMITS)
def test_size_licences_and_the_time_of_a_later_export(bundled, games, note, tmp_path, target):
    engine = bundled(target)
    note(f"{target}: MB", size_of(engine))
    assert size_of(engine) <= LIMITS[target]
    for licences in engine.glob("*/licences"):
        covered = {path.name for path in licences.iterdir()}
        assert covered >= {"python", "numpy", "xxhash", "libffi", "libzlib"}
    assert any(engine.glob("web/licences/pyodide.txt" if target == "web" else "*/licences"))
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        archive.add(engine, "engine")
    gzipped = len(gzip.compress(buffer.getvalue(), 6)) / 1e6
    note(f"{target}: MB gzipped", gzipped)
    assert target != "web" or gzipped <= 10
    start = time.perf_counter()
    command = [sys.executable, "-m", "rectphys", "bundle", games, tmp_path, "--target", target]
    assert b"Downloading" not in subprocess.run(command, check=True, capture_output=True).stdout
    note(f"{target}: seconds for a later bundle", time.perf_counter() - start)


@pytest.fixture(scope="module")
def expected():
    found = hashes.hashes(ROOT)
    assert len({each[0] for each in found.values()}) == len(found)
    assert not any(each[-1] for each in found.values())
    return json.loads(json.dumps(found))


@pytest.mark.parametrize("target", RUNNABLE)
def test_hashes_are_those_of_this_machine(run_in, expected, target):
    run = run_in(target, (ROOT / "tests/platforms/hashes.py").read_text("utf-8"))
    assert run.values.get("hashes") == expected, run.output


TRY_ALL = """
import importlib, json, pkgutil, sys, warnings, numpy, rectphys
warnings.simplefilter("ignore")
names = [n for n in sys.stdlib_module_names - {"antigravity", "this"} if not n.startswith("_")]
for package in (numpy, rectphys):
    found = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    names += [each.name for each in found if "._" not in each.name]
failed = []
for name in names:
    try:
        importlib.import_module(name)
    except Exception:
        failed.append(name)
print("@@value failed", json.dumps(failed))
"""


@pytest.mark.parametrize("target", RUNNABLE)
def test_every_module_that_does_not_import_is_refused_or_added_by_an_export(run_in, target):
    run = run_in(target, TRY_ALL)
    assert "failed" in run.values, run.output
    added = ("rectphys.drawing", "rectphys.playtest")
    lacking = imports.LACKING[targets.TARGETS[target].system] | cpython.LEFT_OUT
    assert set(run.values["failed"]) - lacking <= {*cpython.EXTRAS, *added}


# A package that imports, and fails only when it is used.
ABSENT = b"""
class Absent:
    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __call__(self, *_, **__):
        raise ImportError(f"No module named {__name__}")

__getattr__ = Absent().__getattr__
"""
PYTEST = """
import os, pytest, sys
os.chdir("/game")

class Excuse:
    "Skips what needs a process, a thread, a package or the source, none of which a page has."

    def excuse(self, report):
        signs = ("No module named", "support processes", "start new thread", "/_source", "/pylib")
        signs += ("fixture 'play' not found",)
        causes = [line for line in str(report.longrepr).splitlines() if line.startswith("E ")]
        if report.failed and any(sign in line for sign in signs for line in causes):
            report.outcome, report.longrepr = "skipped", ("", 0, "not in a page")
        return report

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self):
        return self.excuse((yield))

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self):
        return self.excuse((yield))

sys.stderr = sys.stdout
options = "-q --tb=short --capture=sys --import-mode=importlib -p no:faulthandler -o pythonpath=."
print("@@value code", int(pytest.main([*options.split(), *FOLDERS], plugins=[Excuse()])))
"""


def test_the_librarys_own_tests_pass_in_the_browser(run_in, tmp_path):
    """There NumPy's default integer has 32 bits, which any new line of Python can trip over."""
    (tmp_path / "needs.py").write_text("import hypothesis, pytest")
    files = cache.under("lib", imports.Needs.of([tmp_path / "needs.py"], targets.WEB).code)
    files |= dict.fromkeys(["lib/shapely.py", "lib/PIL.py"], ABSENT)
    for folder in ("tests", "examples"):
        files |= cache.under(folder, read_tree(ROOT / folder))
    found = {path.parent.name for path in ROOT.glob("tests/*/test_*.py")}
    folders = [f"tests/{name}" for name in sorted(found - NOT_IN_A_PAGE)]
    run = run_in("web", f"FOLDERS = {folders}{PYTEST}", files)
    print(run.output)
    assert run.values == {"code": 0} and int(re.search(r"(\d+) passed", run.output)[1]) > 200
