"""Harmless stand-ins for things that ordinary libraries use and the filter forbids."""

import _multiprocessing  # type: ignore[import-not-found]
import ctypes
import errno
import mmap
import os
import stat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

is_in_job = False

_SemLock: "Any" = _multiprocessing.SemLock
_pages: list[mmap.mmap] = []


def install(scratch: str, *, is_landlock: bool) -> None:
    vars(_multiprocessing)["SemLock"] = _UnnamedSemLock
    for name in ("chmod", "utime"):
        _replace(name, _idle_within(scratch, getattr(os, name)))
    if is_landlock:
        _replace("stat", _hiding_unreadable(scratch, os.stat))


def _replace(name: str, substitute: "Callable[..., Any]") -> None:
    for able in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
        if getattr(os, name) in able:
            able.add(substitute)
    setattr(os, name, substitute)


def _hiding_unreadable(scratch: str, look: "Callable[..., os.stat_result]") -> "Callable[..., Any]":
    """Landlock shows files that it will not open, which trips up `mimetypes` and scikit-learn."""

    def substitute(path: "Any", **options: object) -> os.stat_result:
        found = look(path, **options)
        name = "" if isinstance(path, int) else os.fsdecode(path)
        is_outside = name.startswith("/") and not name.startswith(scratch)
        # Other folders may lie on the way to something readable.
        if is_outside and (stat.S_ISREG(found.st_mode) or name.startswith(("/proc/", "/sys/"))):
            try:
                os.close(os.open(name, os.O_RDONLY))
            except PermissionError:
                raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name) from None
        return found

    return substitute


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
