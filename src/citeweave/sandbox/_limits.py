"""What a sandboxed program may use, and the words for going past it."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from citeweave.core.errors import InputError
from citeweave.core.text import counted

MIB = 2**20

Status = Literal["ok", "error", "cpu", "time", "memory", "processes", "output"]


@dataclass(frozen=True)
class Limits:
    cpu_seconds: float = 60
    wall_seconds: float = 120
    memory_bytes: int = 2048 * MIB
    """Of all its processes together, beyond what the interpreter held before it began."""
    processes: int = 1
    """Counting the program itself. Threads are limited apart."""
    output_bytes: int = 1 * MIB
    """Of standard output and standard error together, and a warm job's values."""
    file_bytes: int = 256 * MIB
    """Of everything in the scratch folder."""
    threads: int = 64
    files: int = 10_000
    """Files, folders and links in the scratch folder."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            may_be_zero = name in ("output_bytes", "file_bytes", "files")
            if not math.isfinite(value) or value < 0 or (value == 0 and not may_be_zero):
                raise InputError(f"The limit {name} cannot be {value}. Give a positive number.")


class Verdict(NamedTuple):
    status: Status
    reason: str


def past(limits: Limits, name: str) -> Verdict:
    """The verdict on a program that went past the limit of that name."""
    value = getattr(limits, name)
    wordings: dict[str, tuple[Status, str]] = {
        "cpu_seconds": ("cpu", f"used more than {value:g} s of processor time"),
        "wall_seconds": ("time", f"ran for more than {value:g} s"),
        "memory_bytes": ("memory", f"needed more than {_size(value)} of memory"),
        "processes": ("processes", f"tried to run more than {value:,} of its own processes"),
        "threads": ("processes", f"tried to run more than {counted(value, 'thread')}"),
        "output_bytes": ("output", f"printed more than {_size(value)}"),
        "file_bytes": ("output", f"wrote more than {_size(value)} of files"),
        "files": ("output", f"made more than {counted(value, 'file')}, or hid some from counting"),
    }
    status, deed = wordings[name]
    return Verdict(status, f"The program {deed}.")


def _size(count: float) -> str:
    return f"{count / MIB:,.0f} MiB" if count >= MIB else f"{count:,.0f} bytes"
