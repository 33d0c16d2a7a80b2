"""The files that this copy of rectphys ships: the addon, and its own source."""

import io
import tomllib
import zipfile
import zlib
from pathlib import Path

import rectphys
from rectphys import _native
from rectphys._native import checkout
from rectphys._packaging.setup.files import read_tree

PACKAGE = Path(rectphys.__file__).resolve().parent
ADDON = Path("addons/rectphys")
# A wheel carries in `_source` what a checkout has at its top.
ROOT = PACKAGE / "_source" if (PACKAGE / "_source").is_dir() else PACKAGE.parent.parent
_COMPILER = f"tools/{checkout.COMPILER.name}/"
_LIBRARIES = f"pylib/rectphys/_native/{_native.SHIPPED.name}/"
_CHANNEL = "pylib/rectphys/_packaging/export/channel.txt"


def version() -> str:
    return str(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"])


def runtime_archive(target: str) -> str:
    """Where an addon zip has its runtime, within the addon's folder."""
    return f"library/runtime-{version()}-{target}.zip"


def library_files() -> dict[str, bytes]:
    return read_tree(PACKAGE, skip=("_source",))


def addon_files() -> dict[str, bytes]:
    """What belongs in a project's addon folder, by path within it."""
    files = read_tree(ROOT / ADDON)
    return files | {"library/.gdignore": b"", "library/rectphys.zip": _archive(files)}


def is_same_source(archive: Path, other: bytes) -> bool:
    """Whether two archives differ at most in what building a wheel adds, or in the compiler."""

    def source(file: Path | io.BytesIO) -> dict[str, bytes]:
        with zipfile.ZipFile(file) as opened:
            skipped = f"rectphys/{_COMPILER}", f"rectphys/{_LIBRARIES}", f"rectphys/{_CHANNEL}"
            return {n: opened.read(n) for n in opened.namelist() if not n.startswith(skipped)}

    try:
        return source(archive) == source(io.BytesIO(other))
    except (OSError, zipfile.BadZipFile, zlib.error):
        return False


def _archive(addon: dict[str, bytes]) -> bytes:
    """A source tree that pip can install. The same source always gives the same bytes.

    Made from a wheel, it has the compiled libraries. Made from a checkout, it has their compiler.
    """
    names = "README.md", "pyproject.toml", "tools/hatch_build.py"
    files = {name: (ROOT / name).read_bytes() for name in names}
    if not _native.SHIPPED.is_dir():
        compiler = read_tree(checkout.COMPILER).items()
        files |= {f"{_COMPILER}{name}": content for name, content in compiler}
    files |= {f"{ADDON.as_posix()}/{name}": content for name, content in addon.items()}
    files |= {f"pylib/rectphys/{name}": content for name, content in library_files().items()}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(f"rectphys/{name}")
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
