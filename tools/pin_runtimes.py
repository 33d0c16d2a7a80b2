"""Pin what exports and the addon zips carry: `python tools/pin_runtimes.py`.

It asks the registries for the versions named here and in constraints.txt, and writes each file's
name and SHA-256 to pins.json. Run `python3 tools/dev.py platforms` afterwards.
"""

import asyncio
import hashlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import rattler
from packaging.utils import canonicalize_name, parse_wheel_filename

from rectphys._packaging.export import fetch, pins, targets

ROOT = Path(__file__).resolve().parent.parent
# One minor version everywhere, Pyodide's, so that one compiler makes every target's byte code.
PYTHON, PYODIDE = "3.14.4", "314.0.8"
MICROMAMBA = "2.5.0"
WEB_WHEELS = ["numpy==2.6.0", "xxhash"]
WHEELS = {
    "game": ["numpy", "xxhash"],
    "editor": ["colorama", "packaging", "pillow", "pip", "platformdirs", "rich", "typer"],
    "client": ["py-rattler"],
}
_SYSTEMS = {
    "linux": {"__unix": "0", "__linux": "4.18", "__glibc": "2.28"},
    "macos": {"__unix": "0", "__osx": "14.0"},
    "windows": {"__win": "10"},
}


def conda(target: targets.Target, *specs: str) -> list[dict[str, str]]:
    build = rattler.BuildString("0")
    system = [
        rattler.GenericVirtualPackage(rattler.PackageName(name), rattler.Version(version), build)
        for name, version in _SYSTEMS[target.system].items()
    ]
    folders: Any = [target.conda, "noarch"]
    solving = rattler.solve([pins.CHANNEL], specs, platforms=folders, virtual_packages=system)
    return [
        {"name": each.name.normalized, "file": f"{each.subdir}/{each.file_name}", "sha256": digest}
        for each in sorted(asyncio.run(solving), key=lambda each: each.name.normalized)
        if (digest := (each.sha256 or b"").hex())
    ]


def wheels(target: targets.Target, names: list[str], constrained: bool = True) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder]
        command += ["--constraint", str(ROOT / "constraints.txt")] if constrained else []
        subprocess.run([*command, *fetch.wheel_options(target), *names], check=True)
        return sorted(_requirement(path) for path in Path(folder).iterdir())


def _requirement(wheel: Path) -> str:
    name, version, *_ = parse_wheel_filename(wheel.name)
    return f"{canonicalize_name(name)}=={version} --hash=sha256:{_digest(wheel)}"


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def desktop(target: targets.Target) -> dict[str, Any]:
    programs = conda(target, f"micromamba ={MICROMAMBA}")
    return {
        "python": conda(target, f"python ={PYTHON} *_cp314"),
        "micromamba": [each for each in programs if each["name"] == "micromamba"],
        **{group: wheels(target, names) for group, names in WHEELS.items()},
    }


def web(target: targets.Target) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        spec = f"pyodide@{PYODIDE}"
        subprocess.run(["npm", "pack", "--silent", spec], cwd=folder, check=True)
        pyodide = {"package": spec, "sha256": _digest(next(Path(folder).iterdir()))}
    return {"pyodide": pyodide, "game": wheels(target, WEB_WHEELS, constrained=False)}


if __name__ == "__main__":
    found = {
        name: web(target) if target is targets.WEB else desktop(target)
        for name, target in targets.TARGETS.items()
    }
    pins.FILE.write_text(json.dumps(found, indent=1) + "\n")
