"""Noticing damage to index files that are too large to read through at every start.

Whatever writes to a file changes its times, so a large file is only checksummed when they differ
from those in its seal. Decay of the disk itself shows only in a thorough check.
"""

import time
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

_ALWAYS_READ = 4 * 2**20
_BYTES_PER_READ = 2**20
_SECONDS_BETWEEN_LOOKS = 0.02


class Seal(NamedTuple):
    size: int
    modified: int
    changed: int
    checksum: int


def sealed(file: Path) -> Seal:
    outside, checksum = _outside(file), 0
    with file.open("rb") as opened:
        while block := opened.read(_BYTES_PER_READ):
            checksum = zlib.crc32(block, checksum)
    return Seal(*outside, checksum)


def renewed(file: Path, seal: Seal, *, thorough: bool = False) -> Seal | None:
    """The seal with the file's present times, or None if the file is missing or damaged."""
    try:
        if not thorough and seal.size > _ALWAYS_READ and _outside(file) == seal[:3]:
            return seal
        present = sealed(file)
    except OSError:
        return None
    return present if (present.size, present.checksum) == (seal.size, seal.checksum) else None


class Watch:
    """Over files that are mapped into memory, where a write shows at once."""

    def __init__(self, seals: Mapping[Path, Seal]) -> None:
        self._seals = seals
        self._next_look = 0.0

    def is_disturbed(self) -> bool:
        if time.monotonic() < self._next_look:
            return False
        for file, seal in self._seals.items():
            try:
                if _outside(file) != seal[:3]:
                    return True
            except OSError:
                continue  # A mapping outlives its file's name.
        self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        return False


def _outside(file: Path) -> tuple[int, int, int]:
    status = file.stat()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns
