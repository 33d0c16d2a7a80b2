"""What the Set up button runs: make an environment for the engine that came with this addon.

Any Python 3.11 or later can run it, since it uses only the standard library. The environment is
made under the folder that the first argument names, outside the game's version control.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ADDON = Path(__file__).absolute().parent.parent
PROJECT = ADDON.parent.parent
ARCHIVE = ADDON / "library" / "rectphys.zip"


def set_up(environments: Path) -> None:
    if ARCHIVE.is_file():
        requirement, identity = [str(ARCHIVE)], ARCHIVE.read_bytes()
    elif (PROJECT / "pylib" / "rectphys").is_dir():
        requirement, identity = ["--editable", str(PROJECT)], bytes(PROJECT)
    else:
        sys.exit(f"{ARCHIVE} is missing. Ask whoever installed rectphys to commit it.")
    folder = environments / hashlib.sha256(identity).hexdigest()[:12]
    python = str(folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
    # Another project may be using this environment, so only a broken one is cleared.
    clear = [] if os.path.exists(python) else ["--clear"]
    run(
        f"Making a Python environment in {folder}",
        [sys.executable, "-m", "venv", *clear, str(folder)],
        "On Debian or Ubuntu, install the package python3-venv.",
    )
    run(
        "Downloading what the engine needs",
        [python, "-m", "pip", "install", "--disable-pip-version-check", *requirement],
        "Check your internet connection, then try again.",
    )
    run("Preparing the engine", [python, "-m", "rectphys", "install", str(PROJECT)], "")


def run(step: str, command: list[str], remedy: str) -> None:
    print(step, flush=True)
    if subprocess.run(command, stdin=subprocess.DEVNULL).returncode != 0:
        sys.exit(f"{step} failed. {remedy}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Usage: python set_up.py FOLDER_FOR_ENVIRONMENTS")
    # Godot reads this output as UTF-8, line by line.
    os.environ.update(PYTHONUTF8="1", PYTHONUNBUFFERED="1")
    set_up(Path(sys.argv[1]).absolute())
