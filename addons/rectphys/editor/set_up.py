"""What the Set up button runs: make an environment for the engine that came with this addon.

Any Python 3.11 or later can run it, since it uses only the standard library. The environment is
made under the folder that the first argument names, outside the game's version control. A second
argument names this machine's target, when the Python is the pinned one: the packages then are too.
"""

import hashlib
import importlib
import json
import os
import re
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

ADDON = Path(__file__).absolute().parent.parent
PROJECT = ADDON.parent.parent
ARCHIVE = ADDON / "library" / "rectphys.zip"
# The first that a failed step's output matches names its cause.
REMEDIES = {
    r"No space left|not enough space": "The disk is full. Make room, then try again.",
    r"Permission denied|Access is denied": "A file could not be written. Check its permissions.",
    r"CERTIFICATE_VERIFY_FAILED": "A proxy's certificate is not trusted. Name it in PIP_CERT.",
    r"Connect\w*Error|ConnectTimeout|ReadTimeout|Failed to establish|ProxyError": (
        "Check your internet connection, then try again."
    ),
    r"DO NOT MATCH THE HASHES": "A download was not the pinned file. Try on another network.",
    r"No matching distribution": "A package has no release for this Python or this system.",
    r"ensurepip is not": "On Debian or Ubuntu, install the package python3-venv.",
}


def set_up(environments: Path, target: str = "") -> None:
    if ARCHIVE.is_file():
        requirement, identity = [str(ARCHIVE)], ARCHIVE.read_bytes()
    elif (PROJECT / "pylib" / "rectphys").is_dir():
        requirement, identity = ["--editable", str(PROJECT)], bytes(PROJECT)
    else:
        sys.exit(f"{ARCHIVE} is missing. Ask whoever installed rectphys to commit it.")
    folder = environments / hashlib.sha256(identity + target.encode()).hexdigest()[:12]
    python = str(folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
    # Another project may be using this environment, so only a broken one is cleared.
    clear = [] if os.path.exists(python) else ["--clear"]
    run(f"Making a Python environment in {folder}", sys.executable, "venv", *clear, str(folder))
    if target:
        requirement = ["--no-deps", "--require-hashes", "-r", str(unpack(folder, target))]
    pip = ("pip", "install", "--disable-pip-version-check")
    run("Downloading what the engine needs", python, *pip, *requirement, env=for_pip(python))
    run("Preparing the engine", python, "rectphys", "install", str(PROJECT))


def unpack(environment: Path, target: str) -> Path:
    """Put rectphys, which needs no building, on the path. Returns the list of what it needs."""
    with zipfile.ZipFile(ARCHIVE) as archive:
        archive.extractall(environment)
    library = environment / "rectphys" / "pylib"
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(environment)}))
    (packages / "rectphys.pth").write_text(os.path.relpath(library, packages))
    pins = json.loads((library / "rectphys/_packaging/export/pins.json").read_bytes())[target]
    wanted = environment / "requirements.txt"
    wanted.write_text("\n".join([*pins["game"], *pins["editor"], *pins["client"]]))
    return wanted


def for_pip(python: str) -> dict[str, str]:
    source = ARCHIVE / "rectphys" if ARCHIVE.is_file() else PROJECT
    sys.path.append(str(source / "pylib/rectphys/_packaging"))
    sys.dont_write_bytecode = True
    return dict(importlib.import_module("pip_settings").environment(python, "install"))


def run(step: str, python: str, *module: str, env: dict[str, str] | None = None) -> None:
    print(step, flush=True)
    lines = []
    with subprocess.Popen(
        [python, "-m", *module],
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            print(line, end="", flush=True)
            lines.append(line.strip())
    if process.returncode != 0:
        print(f"{step} failed. {explain(lines)}", flush=True)
        sys.exit(1)


def explain(lines: list[str]) -> str:
    """The program's own last error, and a remedy if its cause is one that we know."""
    errors = [line for line in lines if re.match(r"(?i)error\b", line)] or list(filter(None, lines))
    known = [text for sign, text in REMEDIES.items() if re.search(sign, "\n".join(lines))]
    return " ".join([*known[:1], *(f"({line})" for line in errors[-1:])])


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit("Usage: python set_up.py FOLDER_FOR_ENVIRONMENTS [TARGET]")
    # Godot reads this output as UTF-8, line by line.
    os.environ.update(PYTHONUTF8="1", PYTHONUNBUFFERED="1")
    set_up(Path(sys.argv[1]).absolute(), *sys.argv[2:])
