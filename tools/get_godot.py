"""Find Godot 4.6 or later, or on Debian unpack it into a private folder.

Debian stable has only Godot 3, so the editor, its export templates and software OpenGL come from
Debian testing, with every library that they need. The system's own packages stay as they are.
"""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

OLDEST = (4, 6)
_SUITE = "forky"
_PACKAGES = [
    *("godot", "godot-template-debug", "godot-template-release"),
    *("libgl1", "libegl1", "libglx-mesa0", "libgl1-mesa-dri"),
]
_REMEDY = (
    "Download Godot 4.6 or later from https://godotengine.org/download, then put it on PATH as "
    "`godot` or set GODOT to its path."
)


class GodotError(Exception):
    """No usable Godot. The message gives the remedy."""


def find(get_patchelf: Callable[[], Path]) -> Path:
    """The editor: GODOT, then PATH, then our own copy, which is unpacked on first use."""
    if named := os.environ.get("GODOT"):
        program = shutil.which(named)
        if program is None or not _is_recent(program):
            raise GodotError(f"GODOT is {named!r}, which is not Godot 4.6 or later. {_REMEDY}")
        return Path(program).absolute()
    for name in ("godot", "godot4"):
        if (program := shutil.which(name)) and _is_recent(program):
            return Path(program).absolute()
    home = cache("rectphys-godot")
    editor = home / "root/usr/bin/godot"
    if not _is_recent(editor):
        _debian_mirror()
        print(f"Unpacking Godot from Debian {_SUITE} into {home}", flush=True)
        _install(home, get_patchelf())
        if not _is_recent(editor):
            raise GodotError(f"The Godot unpacked into {home} does not start. {_REMEDY}")
    return editor


def cache(name: str) -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", name).resolve()


def private_apt(work: Path, kind: str, suites: list[str]) -> list[str]:
    """The command of an apt that keeps its lists and downloads in `work`."""
    for folder in ("lists/partial", "cache/archives/partial", "parts"):
        (work / folder).mkdir(parents=True)
    # An empty package database makes apt fetch every dependency, libc included.
    (work / "status").touch()
    mirror = _debian_mirror()
    (work / "sources.list").write_text("".join(f"{kind} {mirror} {s} main\n" for s in suites))
    places = {
        "Etc::sourcelist": "sources.list",
        "Etc::sourceparts": "parts",
        "State::lists": "lists",
        "State::status": "status",
        "Cache": "cache",
    }
    apt = ["apt-get", "-qq", "-oAcquire::Retries=3"]
    apt += [f"-oDir::{key}={work / name}" for key, name in places.items()]
    subprocess.run([*apt, "update"], check=True)
    return apt


def _is_recent(program: str | Path) -> bool:
    try:
        answer = subprocess.run(
            [program, "--headless", "--version"], capture_output=True, text=True, timeout=60
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    version = re.search(r"^(\d+)\.(\d+)\.", answer.stdout, re.MULTILINE)
    return version is not None and (int(version[1]), int(version[2])) >= OLDEST


def _debian_mirror() -> str:
    if shutil.which("apt-get"):
        sources = subprocess.run(
            ["apt-get", "update", "--print-uris"], capture_output=True, text=True
        )
        if mirror := re.search(r"^'(\S*/debian)/dists/", sources.stdout, re.MULTILINE):
            return mirror[1]
    raise GodotError(f"Godot was not found. {_REMEDY}")


def _install(home: Path, patchelf: Path) -> None:
    """Build the tree aside and move it in last, so that an interrupted run leaves no half copy."""
    home.mkdir(parents=True, exist_ok=True)
    root = home / "root"
    with tempfile.TemporaryDirectory(dir=home) as folder:
        work = Path(folder)
        work.chmod(0o755)  # Run as root, apt downloads as a user of its own.
        staged = work / "root"
        try:
            for package in _download(work):
                subprocess.run(["dpkg-deb", "-x", package, staged], check=True)
            _point_at_own_libraries(staged, root, patchelf)
        except subprocess.CalledProcessError as error:
            raise GodotError(f"{error.cmd[0]} failed while unpacking Godot. {_REMEDY}") from None
        shutil.rmtree(root, ignore_errors=True)
        staged.rename(root)


def _download(work: Path) -> list[Path]:
    apt = private_apt(work, "deb", [_SUITE])
    only_fetch = ["install", "-y", "--download-only", "--no-install-recommends"]
    subprocess.run([*apt, *only_fetch, *_PACKAGES], check=True)
    return sorted((work / "cache/archives").glob("*.deb"))


def _point_at_own_libraries(staged: Path, root: Path, patchelf: Path) -> None:
    """Patch the programs' loader path: LD_LIBRARY_PATH would leak into the Python child."""
    libraries = next((staged / "usr/lib").glob("*/libc.so.6")).parent
    final = root / libraries.relative_to(staged)
    loader = final / next(libraries.glob("ld-linux*.so.?")).name
    # A library's own RUNPATH would hide the program's.
    for library in (libraries / "libpulse.so.0", *libraries.glob("libLLVM.so.*")):
        subprocess.run([patchelf, "--remove-rpath", library.resolve()], check=True)
    search = ["--force-rpath", "--set-rpath", f"{final}:{final / 'pulseaudio'}"]
    for program in (staged / "usr/bin").glob("godot*"):
        subprocess.run([patchelf, "--set-interpreter", loader, *search, program], check=True)
