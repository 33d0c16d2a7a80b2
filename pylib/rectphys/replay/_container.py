"""A recording's file: a signature, a version, then blocks that each stand or fall alone."""

import struct
import zlib
from pathlib import Path

import xxhash

from rectphys._state.constants import MAX_FILE_BYTES
from rectphys._words import printable

VERSION = 3
SUFFIX = ".rprec"
PREFIX = struct.Struct("<8sI")
SIGNATURE = b"RECTPLAY"

_BLOCK = struct.Struct("<IIQ")  # stored size, unpacked size, XXH3 of the stored bytes
# A small game writes 2 kB a block. Compressing that would cost it more time than it saves room.
_WORTH_COMPRESSING = 64 * 1024
# A block ends in a checksum, and so never in this many zeros.
_POWER_CUT_ZEROS = 16


class RecordingError(ValueError):
    """A recording cannot be read. The message begins with its file."""


class NotBegunError(RecordingError):
    """The file ends before any play."""


def pack_block(data: bytes) -> bytes:
    stored = zlib.compress(data, 1 if len(data) >= _WORTH_COMPRESSING else 0)
    return _BLOCK.pack(len(stored), len(data), xxhash.xxh3_64_intdigest(stored)) + stored


def _is_cut(rest: bytes) -> bool:
    """Whether the rest of a file, from a block that fails, is a block whose writing was stopped.

    A wrong size also points past the file's end. The zlib stream tells them apart, since it marks
    its own end, and one that was cut has no error and no end.
    """
    written = rest.rstrip(b"\0")  # a power cut can leave the end as zeros
    if len(rest) - len(written) < _POWER_CUT_ZEROS:
        written = rest
    if len(written) <= _BLOCK.size:
        return True
    size, full_size, _ = _BLOCK.unpack_from(written)
    if len(written) - _BLOCK.size >= size or max(size, full_size) > MAX_FILE_BYTES:
        return False
    stream = zlib.decompressobj()
    try:
        unpacked = stream.decompress(written[_BLOCK.size :], full_size + 1)
    except zlib.error:
        return False
    return not stream.eof and len(unpacked) <= full_size


class Blocks:
    """The whole blocks of a file. One that was being written at a kill is left out."""

    def __init__(self, path: Path, only_first: bool = False) -> None:
        self.path, self.version = path, VERSION
        self._stored: list[tuple[memoryview, int]] = []
        content = self._read(only_first)
        data = memoryview(content)
        at, unpacked = PREFIX.size, 0
        while at + _BLOCK.size <= len(data):
            size, full_size, checksum = _BLOCK.unpack_from(data, at)
            stored = data[at + _BLOCK.size : at + _BLOCK.size + size]
            if len(stored) < size or xxhash.xxh3_64_intdigest(stored) != checksum:
                if _is_cut(content[at:]):
                    break
                raise self.error(f"it is damaged at byte {at:,}; restore a whole copy")
            unpacked += full_size
            if unpacked > MAX_FILE_BYTES:
                raise self.error("it unpacks past the limit of 256 MB")
            self._stored.append((stored, full_size))
            at += _BLOCK.size + size
        #: Whether the file ends inside a block.
        self.is_cut = bool(content[at:].strip(b"\0"))
        if len(self._stored) < (1 if only_first else 2):
            reason = "it is cut short before its first tick; restore a whole copy"
            raise NotBegunError(f"{path}: {reason}")

    def __len__(self) -> int:
        return len(self._stored)

    def __getitem__(self, index: int) -> bytes:
        stored, size = self._stored[index]
        try:
            data = zlib.decompressobj().decompress(stored, size + 1)
        except zlib.error:
            raise self.error(f"block {index} is damaged") from None
        if len(data) != size:
            raise self.error(f"block {index} is damaged")
        return data

    def error(self, reason: str) -> RecordingError:
        return RecordingError(f"{self.path}: {printable(reason, 400)}")

    def _read(self, only_first: bool) -> bytes:
        try:
            if not self.path.is_file():
                raise self.error("there is no such file")
            if self.path.stat().st_size > MAX_FILE_BYTES:
                raise self.error("it is past the limit of 256 MB")
            with self.path.open("rb") as file:
                start = file.read(PREFIX.size + _BLOCK.size)
                self._check_prefix(start)
                size = int.from_bytes(start[PREFIX.size :][:4], "little")
                return start + file.read(min(size, MAX_FILE_BYTES) if only_first else -1)
        except OSError as error:
            raise self.error(f"it cannot be read: {error.strerror}") from None

    def _check_prefix(self, start: bytes) -> None:
        if not SIGNATURE.startswith(start[: len(SIGNATURE)]):
            raise self.error(f"this is not a rectphys recording ({SUFFIX})")
        if len(start) >= PREFIX.size:
            self.version = PREFIX.unpack_from(start)[1]
        if not 1 <= self.version <= VERSION:
            reason = f"it is of version {self.version}, and this reads up to {VERSION}"
            raise self.error(f"{reason}. Upgrade rectphys")
