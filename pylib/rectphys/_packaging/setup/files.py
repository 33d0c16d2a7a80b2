"""File operations that set-up shares."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    """Replace the file in one step, so that a full disk or a kill cannot leave half of it."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_tree(folder: Path, skip: tuple[str, ...] = ()) -> dict[str, bytes]:
    """Every file's content by its relative path, in order, without Python's byte code."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in _walk(folder, ("__pycache__", *skip))
    }


def _walk(folder: Path, skip: tuple[str, ...]) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name not in skip:
            yield from _walk(path, skip) if path.is_dir() else [path]
