"""The ways of isolating an interpreter: what each puts before its command, and sets up within."""

import os
import platform
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from citeweave.core.errors import SandboxError
from citeweave.sandbox import _seccomp, _syscalls


@dataclass(frozen=True)
class Backend:
    name: str
    wrapper: Callable[[Sequence[Path], Path], list[str]]
    """The start of the command, given the readable paths and the scratch folder."""
    is_filtered: bool = False
    hidden: tuple[Path, ...] = ()

    def setup(self) -> dict[str, Any]:
        return {
            "landlock": self.name == LANDLOCK.name,
            "hidden": [str(path) for path in self.hidden],
            **(_filters() if self.is_filtered else {"filters": []}),
        }


def machine() -> _syscalls.Machine:
    found = _syscalls.MACHINES.get(platform.machine())
    if found is None or sys.maxsize < 2**32:
        raise SandboxError("It needs a 64-bit Python on x86-64 or ARM.")
    return found


@cache
def _filters() -> dict[str, Any]:
    filters = _seccomp.main_filter(machine()), _seccomp.closing_filter(machine())
    return {"filters": [f.hex() for f in filters], "calls": machine().numbers(_syscalls.SPECIAL)}


def _bubblewrap(readable: Sequence[Path], scratch: Path) -> list[str]:
    program = shutil.which("bwrap")
    if program is None:
        raise SandboxError("bwrap is not installed.")
    # Not --die-with-parent, which acts when the starting *thread* ends. The janitor does its job.
    command = [program, "--unshare-all", "--as-pid-1", "--cap-drop", "ALL", "--hostname", "sandbox"]
    shown = _outermost(readable)
    for path in shown:
        command += ["--dev-bind" if path.is_char_device() else "--ro-bind", str(path), str(path)]
    for link in sorted({link for path in readable for link in _links_along(path)}):
        if not any(link.is_relative_to(path) for path in shown):
            command += ["--symlink", str(link.readlink()), str(link)]
    command += ["--dev-bind", os.devnull, os.devnull, "--bind", str(scratch), str(scratch)]
    return [*command, "--remount-ro", "/", "--chdir", str(scratch), "--"]


def _outermost(paths: Sequence[Path]) -> list[Path]:
    kept: list[Path] = []
    for path in sorted({path.resolve() for path in paths}):
        if not kept or not path.is_relative_to(kept[-1]):
            kept.append(path)
    return kept


def _links_along(path: Path) -> Iterator[Path]:
    """Each symbolic link that is followed on the way to a path, by its real place."""
    for step in (path, *path.parents):
        if step.is_symlink():
            folder = step.parent.resolve()
            yield folder / step.name
            yield from _links_along(folder / step.readlink())


_MAC_SYSTEM = ("/usr/lib", "/System/Library", "/System/Cryptexes", "/private/var/db/timezone")


def seatbelt_profile(readable: Sequence[Path], scratch: Path) -> str:
    """For macOS. The interpreter's framework, if it has one, holds the real program."""
    frameworks = (
        [Path(sys.base_prefix)] if "Python.framework" in Path(sys.base_prefix).parts else []
    )
    paths = _outermost([*readable, *frameworks, *map(Path, _MAC_SYSTEM)])
    shown = " ".join(f"(subpath {quoted(path)})" for path in paths)
    return "\n".join(
        [
            "(version 1)",
            "(deny default)",
            "(allow process-fork)",
            "(allow signal (target self) (target children))",
            "(allow process-info* (target self))",
            '(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "kern.os")'
            ' (sysctl-name "kern.hostname" "kern.version" "kern.usrstack64" "kern.argmax"'
            ' "kern.maxfilesperproc"))',
            "(allow file-read-metadata)",
            '(allow file-read-data (literal "/"))',
            f"(allow file-read* file-map-executable process-exec {shown})",
            f'(allow file-read* file-write* (subpath {quoted(scratch)}) (literal "/dev/null"))',
            '(allow ipc-posix-sem (ipc-posix-name-prefix "/mp-"))',
        ]
    )


def quoted(path: Path) -> str:
    return '"' + str(path).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _seatbelt(readable: Sequence[Path], scratch: Path) -> list[str]:
    return ["/usr/bin/sandbox-exec", "-p", seatbelt_profile(readable, scratch)]


BUBBLEWRAP = Backend("bubblewrap", _bubblewrap, is_filtered=True)
LANDLOCK = Backend("landlock", lambda *_: [], is_filtered=True)
SEATBELT = Backend("sandbox-exec", _seatbelt)
UNISOLATED = Backend("none", lambda *_: [])

BY_PLATFORM = {"linux": (BUBBLEWRAP, LANDLOCK), "darwin": (SEATBELT,)}
