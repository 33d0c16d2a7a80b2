"""Reads a folder whole."""

from collections.abc import Iterator
from pathlib import Path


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
