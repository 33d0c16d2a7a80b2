"""Make the wheel and an addon zip for each desktop: `python3 tools/dev.py dist [TARGET...]`."""

import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"


def build_wheel() -> Path:
    for old in [*DIST.glob("rectphys-*.whl"), *DIST.glob("rectphys-addon-*.zip")]:
        old.unlink()
    print("Building the wheel, with the engine for every target", flush=True)
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(DIST)]
    subprocess.run(command, cwd=ROOT, check=True)
    return next(DIST.glob("rectphys-*.whl"))


def build_addons(wheel: Path, names: list[str], work: Path) -> None:
    """With the wheel's own code, so that a zip holds what `rectphys install` would write."""
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(work / "wheel")
    sys.path.insert(0, str(work / "wheel"))
    from rectphys._packaging.export import cache, desktop, targets
    from rectphys._packaging.setup import SetupError, addon, source
    from rectphys._packaging.setup.files import read_tree

    addon.apply(addon.plan(work / "project"), [])
    files = read_tree(work / "project")
    try:
        for target in [each for name in names for each in targets.named(name)] or targets.DESKTOPS:
            if target is targets.WEB:
                raise SetupError("An addon zip is for the desktop that Godot's editor runs on.")
            runtime = desktop.for_editor(target, cache.unzip(wheel.read_bytes()))
            # Godot reads the entries in order, each deflated, and this must be the first.
            runtime[".id"] = f"{source.version()}-{cache.digest(runtime)[:8]}".encode()
            name = f"{source.ADDON.as_posix()}/{source.runtime_archive(target.name)}"
            path = DIST / f"rectphys-addon-{source.version()}-{target.name}.zip"
            path.write_bytes(cache.zip_of(files | {name: cache.zip_of(runtime)}, stored=(name,)))
            print(f"{path}: {path.stat().st_size / 1e6:.0f} MB", flush=True)
    except SetupError as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build_addons(build_wheel(), sys.argv[1:], Path(folder))
