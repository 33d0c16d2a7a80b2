"""Writing a file so that nobody ever finds half of it."""

import glob
import os
import shutil
from pathlib import Path

_DRAFT = ".{name}.{process}.draft"


def write_atomically(path: Path, content: bytes) -> None:
    """Replace the file in one step, and only once the content is on the disk.

    A failure leaves the old file as it was, and nothing beside it. A link is followed, the file
    keeps its permissions, and a missing folder is made.
    """
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(_DRAFT.format(name=path.name, process=os.getpid()))
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def remove_drafts(path: Path) -> None:
    """Remove what processes left beside a file, if they were killed while writing it."""
    path = path.resolve()
    for draft in path.parent.glob(_DRAFT.format(name=glob.escape(path.name), process="[0-9]*")):
        draft.unlink(missing_ok=True)
