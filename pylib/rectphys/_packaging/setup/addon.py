"""Copy the addon into a project, telling an upgrade from the user's own edits.

The manifest holds a digest of each file as it was installed. It is committed with the game, so
teammates' upgrades know the same.
"""

import hashlib
import itertools
import json
import re
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from rectphys._files import write_atomically
from rectphys._packaging.setup import SetupError, source

_MANIFEST = "library/manifest.json"
_MANIFEST_VERSION = 1
_ARCHIVE = "library/rectphys.zip"


@dataclass
class Plan:
    """What an install would do, by path within the addon's folder."""

    folder: Path
    shipped: dict[str, bytes]
    write: list[str] = field(default_factory=list)
    delete: list[str] = field(default_factory=list)
    edited: list[str] = field(default_factory=list)
    """Changed by the user, and not by this version: they can stay."""
    conflicts: list[str] = field(default_factory=list)
    """Changed by the user, and by this version too."""


def is_own_source(project: Path) -> bool:
    """Whether the project's addon is the checkout's own, or a link to it."""
    folder = project / source.ADDON
    return folder.is_dir() and folder.samefile(source.ROOT / source.ADDON)


def installed_version(project: Path) -> str | None:
    path = project / source.ADDON / "plugin.cfg"
    text = path.read_text("utf-8", "replace") if path.is_file() else ""
    found = re.search(r'^version\s*=\s*"([^"]*)"', text, re.MULTILINE)
    return found[1] if found else None


def plan(project: Path) -> Plan:
    result = Plan(project / source.ADDON, source.addon_files())
    before = _read_manifest(result.folder)
    if source.is_same_source(result.folder / _ARCHIVE, result.shipped[_ARCHIVE]):
        result.shipped[_ARCHIVE] = (result.folder / _ARCHIVE).read_bytes()
    for name, content in result.shipped.items():
        on_disk = _digest_of(result.folder / name)
        if on_disk == _digest(content) or (on_disk and _is_godots(name)):
            continue
        if on_disk in (None, before.get(name)) or name == _ARCHIVE:
            result.write.append(name)
        elif before.get(name) == _digest(content):
            result.edited.append(name)
        else:
            result.conflicts.append(name)
    for name in sorted(before.keys() - result.shipped.keys()):
        if on_disk := _digest_of(result.folder / name):
            untouched = on_disk == before[name] or _is_godots(name)
            (result.delete if untouched else result.conflicts).append(name)
    return result


def apply(plan: Plan, replace: list[str]) -> list[Path]:
    """Carry out the plan, replacing those edited files too. Returns the copies kept of them."""
    backups = [_back_up(plan.folder / name) for name in replace]
    for name in plan.write + replace:
        if name in plan.shipped:
            write_atomically(plan.folder / name, plan.shipped[name])
    for name in plan.delete:
        (plan.folder / name).unlink()
    digests = {name: _digest(content) for name, content in sorted(plan.shipped.items())}
    manifest = json.dumps({"version": _MANIFEST_VERSION, "files": digests}, indent=1) + "\n"
    if _digest_of(plan.folder / _MANIFEST) != _digest(manifest.encode()):
        write_atomically(plan.folder / _MANIFEST, manifest.encode())
    return backups


def _back_up(path: Path) -> Path:
    names = (f"{path.name}.edited{number or ''}" for number in itertools.count())
    return path.rename(next(free for name in names if not (free := path.with_name(name)).exists()))


def _is_godots(name: str) -> bool:
    """Godot rewrites import settings by itself, so a difference there is no one's edit."""
    return name.endswith(".import")


def _read_manifest(folder: Path) -> dict[str, str]:
    """With no readable manifest, every file that differs counts as edited, which loses nothing."""
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        version, files = manifest["version"], dict(manifest["files"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}
    if version != _MANIFEST_VERSION:
        raise SetupError(f"{folder} was installed by a newer rectphys. Upgrade this one first.")
    return {name: digest for name, digest in files.items() if _stays_inside(name)}


def _stays_inside(name: object) -> bool:
    if not isinstance(name, str) or re.search(r"^/|[\\:\0]", name):
        return False
    return ".." not in PurePosixPath(name).parts


def _digest_of(path: Path) -> str | None:
    return _digest(path.read_bytes()) if path.is_file() else None


def _digest(content: bytes) -> str:
    # Git may change line endings on checkout, which is no edit.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:32]
