"""Set up a checkout and use it. Needs only Python 3.11 or later.

  python3 tools/dev.py play [GODOT OPTIONS]    play the demo; scripted if there is no screen
  python3 tools/dev.py test [PYTEST OPTIONS]   run the linters, mypy and every test
  python3 tools/dev.py bench [OPTIONS]         run the benchmarks
  python3 tools/dev.py dist [TARGET...]        make the wheel and the addon zips, in dist/
  python3 tools/dev.py platforms [...]         test Windows, arm64, macOS and the web, from Debian
  python3 tools/dev.py sanitize [...]          run the node tests under gcc's sanitizers

Each command makes the environment in .venv, finds Godot and compiles the engine, as needed.
"""

import hashlib
import os
import re
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (this script is what an older Python meets first)
    sys.exit("rectphys needs Python 3.11 or later. Get it from https://www.python.org/downloads/")

import get_godot

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
PARALLEL = ["--numprocesses", "2", "--dist", "loadfile"]
GDSCRIPT_FOLDERS = ["pylib", "addons", "benchmarks", "examples", "pylib", "scenes", "tests"]


def play(arguments: list[str]) -> int:
    godot = set_up(".")
    if has_screen():
        return run(godot, "--path", ".", *arguments)
    return run(
        godot, "--headless", "--fixed-fps", "60", "--path", ".", *arguments, "--", "--autoplay"
    )


def test(arguments: list[str]) -> int:
    make_environment()
    install("--editable", ".[dev]")
    with ThreadPoolExecutor(1) as pool:  # setting up mostly leaves a core free
        linting = pool.submit(lint)
        set_up(".[dev]")
    failed = []
    for name, done in linting.result().items():
        print(f"\n== {name}\n{done.stdout}", end="", flush=True)
        failed += [name] * (done.returncode != 0)
    os.environ["RECTPHYS_REQUIRE_GODOT"] = "1"
    pytest: list[str | Path] = [PYTHON, "-m", "pytest", *arguments]
    checks: dict[str, Callable[[], int]] = {
        "pytest": lambda: run(*pytest, *([] if arguments else PARALLEL)),
    }
    if not arguments:
        checked = {"RECTPHYS_BOUNDS_CHECKS": "1"}
        checks["engine tests with bounds checks"] = lambda: (
            run(PYTHON, "-m", "rectphys", "compile", **checked)
            or run(*pytest, *PARALLEL, "tests/engine", "tests/parts/test_random.py", **checked)
        )
    for name, check in checks.items():
        print(f"\n== {name}", flush=True)
        if check() != 0:
            failed.append(name)
    print(f"\nFailed: {', '.join(failed)}" if failed else "\nAll checks passed.")
    return 1 if failed else 0


def lint() -> dict[str, subprocess.CompletedProcess[str]]:
    commands: dict[str, list[str | Path]] = {
        "ruff check": [PYTHON, "-m", "ruff", "check"],
        "ruff format": [PYTHON, "-m", "ruff", "format", "--check"],
        "gdlint": [SCRIPTS / "gdlint", *gdscript_folders()],
        "mypy": [PYTHON, "-m", "mypy"],
    }
    return {
        name: subprocess.run(
            command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        for name, command in commands.items()
    }


def bench(arguments: list[str]) -> int:
    set_up(".[bench]")
    return run(PYTHON, "-m", "benchmarks", *arguments)


def dist(arguments: list[str]) -> int:
    make_environment()
    install("--editable", ".[dev]")
    return run(PYTHON, "tools/dist.py", *arguments)


def platforms(arguments: list[str]) -> int:
    set_up(".[dev,platforms]")
    return run(PYTHON, "tools/platforms.py", *arguments)


def sanitize(arguments: list[str]) -> int:
    set_up(".[dev]")
    return run(PYTHON, "tools/sanitize.py", *arguments)


def set_up(requirement: str) -> Path:
    """Make everything that is missing, and return Godot's path."""
    make_environment()
    install("--editable", requirement)
    godot = get_godot.find(get_patchelf)
    os.environ.update(GODOT=str(godot), RECTPHYS_PYTHON=str(PYTHON))
    require("Compiling the engine", PYTHON, "-m", "rectphys", "compile")
    import_project(godot)
    return godot


def make_environment() -> None:
    if PYTHON.exists() and (SCRIPTS / "pip").with_suffix(PYTHON.suffix).exists():
        return
    print(f"Making a Python environment in {VENV}", flush=True)
    if run(sys.executable, "-m", "venv", "--clear", VENV) != 0:
        sys.exit("Python could not make an environment. On Debian, install python3-venv.")


def install(*requirement: str) -> None:
    """Install at the pinned versions, unless that was done since the pins last changed."""
    inputs = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    digest = hashlib.sha256(repr((inputs, requirement, ROOT)).encode()).hexdigest()
    stamp = VENV / f"installed-{digest[:16]}"
    if stamp.exists():
        return
    print(f"Installing {re.sub(r'^[.]', 'rectphys', requirement[-1])}", flush=True)
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    require("Installing packages", *pip, "--constraint", "constraints.txt", *requirement)
    stamp.touch()


def get_patchelf() -> Path:
    install("patchelf")
    return SCRIPTS / "patchelf"


def import_project(godot: Path) -> None:
    """Godot resolves class names and textures only after an import."""
    print("Importing the Godot project", flush=True)
    result = subprocess.run(
        [godot, "--headless", "--path", ROOT, "--import"], capture_output=True, text=True
    )
    if result.returncode != 0:
        sys.exit(f"{result.stdout}{result.stderr}Godot could not import the project.")


def gdscript_folders() -> list[str]:
    return [name for name in GDSCRIPT_FOLDERS if (ROOT / name).is_dir()]


def has_screen() -> bool:
    if sys.platform in ("win32", "darwin"):
        return True
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def run(*command: str | Path, **environment: str) -> int:
    return subprocess.run(command, cwd=ROOT, env=os.environ | environment).returncode


def require(what: str, *command: str | Path) -> None:
    if run(*command) != 0:
        sys.exit(f"{what} failed. The cause is above.")


def main(arguments: list[str]) -> int:
    commands = {each.__name__: each for each in (play, test, bench, dist, platforms, sanitize)}
    if not arguments or arguments[0] not in commands:
        print(__doc__)
        return 0 if arguments[:1] in (["-h"], ["--help"]) else 2
    try:
        return commands[arguments[0]](arguments[1:])
    except get_godot.GodotError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
