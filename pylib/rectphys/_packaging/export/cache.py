"""The user's folder of downloads, and of what was made from them."""

import hashlib
import io
import os
import stat
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from rectphys._files import write_atomically

#: Contents by relative path, with forward slashes.
Files = dict[str, bytes]

_UNUSED_SECONDS = 30 * 24 * 3600
_PROGRAMS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


def folder() -> Path:
    named = os.environ.get("RECTPHYS_EXPORT_CACHE")
    return Path(named or platformdirs.user_cache_dir("rectphys-export", False)).absolute()


@contextmanager
def scratch() -> Iterator[Path]:
    """Not the system's temporary folder, from which some systems run no program."""
    folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder(), ignore_cleanup_errors=True) as name:
        yield Path(name)


def digest(*inputs: object) -> str:
    result = hashlib.sha256()
    for each in inputs:
        if isinstance(each, dict) and all(isinstance(data, bytes) for data in each.values()):
            each = sorted((name, hashlib.sha256(data).digest()) for name, data in each.items())
        result.update(repr(each).encode())
    return result.hexdigest()[:16]


def made(label: str, inputs: object, make: Callable[[], Files]) -> Files:
    """What `make` gives, kept until its inputs or the code here change. Damage makes it again."""
    recipe = {path.name: path.read_bytes() for path in Path(__file__).parent.glob("*.py")}
    path = folder() / "made" / f"{label}-{digest(inputs, recipe)}.zip"
    with suppress(OSError, zipfile.BadZipFile, zlib.error, EOFError):
        files = unzip(path.read_bytes())
        os.utime(path)
        return files
    files = make()
    write_atomically(path, zip_of(files, compress=False))
    for old in path.parent.iterdir():
        with suppress(OSError):
            if old.stat().st_mtime < time.time() - _UNUSED_SECONDS:
                old.unlink()
    return files


def unzip(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {each.filename: archive.read(each) for each in archive.filelist if not each.is_dir()}


def zip_of(files: Files, compress: bool = True, stored: tuple[str, ...] = ()) -> bytes:
    """The same files give the same bytes. `stored` has the starts of names not to compress."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, (stat.S_IFREG | _mode(content)) << 16
            is_packed = compress and not name.startswith(stored)
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED if is_packed else 0)
    return buffer.getvalue()


def write(files: Files, target: Path) -> None:
    """Anyone may read what is written, and run its programs."""
    target.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = target / name
        if not Path(os.path.normpath(path)).is_relative_to(os.path.normpath(target)):
            raise OSError(f"a package holds {name}, which is outside its folder")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        path.chmod(_mode(content))
    for inner, _, _ in os.walk(target):
        os.chmod(inner, 0o755)


def under(prefix: str, files: Files) -> Files:
    return {f"{prefix}/{name}": content for name, content in files.items()}


def _mode(content: bytes) -> int:
    return 0o755 if content.startswith(_PROGRAMS) else 0o644
