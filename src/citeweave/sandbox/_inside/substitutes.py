"""Harmless stand-ins for things that ordinary libraries use and the filter forbids."""

import _multiprocessing
import ctypes
import mmap
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

is_in_job = False

_SemLock: "Any" = _multiprocessing.SemLock
_pages: list[mmap.mmap] = []


def install(scratch: str) -> None:
    vars(_multiprocessing)["SemLock"] = _UnnamedSemLock
    for name in ("chmod", "utime"):
        setattr(os, name, _idle_within(scratch, getattr(os, name)))


class _UnnamedSemLock:
    """A lock for `multiprocessing` that needs no /dev/shm, which other programs share."""

    SEM_VALUE_MAX = _SemLock.SEM_VALUE_MAX

    def __new__(cls, kind: int, value: int, most: int, name: str, unlink: bool) -> "Any":
        # A lock made while warming up must not connect one job with the next.
        page = mmap.mmap(-1, 64, flags=mmap.MAP_SHARED if is_in_job else mmap.MAP_PRIVATE)
        _pages.append(page)
        address = ctypes.addressof(ctypes.c_char.from_buffer(page))
        ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), 1, value)
        return _SemLock._rebuild(address, kind, most, None)


def _idle_within(scratch: str, change: "Callable[..., None]") -> "Callable[..., None]":
    """Modes and times cannot be changed anywhere, but `shutil.copy` into scratch should work."""

    def substitute(path: "Any", *arguments: object, **options: object) -> None:
        if isinstance(path, int) or not os.path.realpath(os.fsdecode(path)).startswith(scratch):
            change(path, *arguments, **options)
        else:
            os.stat(path)

    return substitute
