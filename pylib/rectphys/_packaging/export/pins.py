"""The exact files that runtimes are made of. `tools/pin_runtimes.py` writes the list."""

import functools
import json
import os
from pathlib import Path
from typing import Any

from rectphys._packaging.export.targets import Target

FILE = Path(__file__).with_suffix(".json")
CHANNEL = "conda-forge"
MIRROR = "RECTPHYS_CONDA_MIRROR"


@functools.cache
def _all() -> Any:
    return json.loads(FILE.read_bytes())


def of(target: Target) -> Any:
    """By group: conda packages as {name, file, sha256}, and wheels as pip's requirement lines."""
    return _all()[target.name]


def mirror() -> str:
    return os.environ.get(MIRROR, "").rstrip("/")
