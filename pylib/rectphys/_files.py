"""Writing a file so that nobody ever finds half of it."""

import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_DRAFT = ".{name}.{process}.draft"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a draft to write, which replaces the file in one step once it is on the disk.

    A failure leaves the old file as it was, and nothing beside it. A link is followed, the file
    keeps its permissions, and a missing folder is made.
    """
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(_DRAFT.format(name=path.name, process=os.getpid()))
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise
    finally:
        draft.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


def remove_drafts(path: Path) -> None:
    """Remove what processes left beside a file, if they were killed while writing it."""
    path = path.resolve()
    for draft in path.parent.glob(_DRAFT.format(name=glob.escape(path.name), process="[0-9]*")):
        draft.unlink(missing_ok=True)
