"""Measuring a running job against the limits that the kernel cannot sum for us."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from citeweave.sandbox._limits import Limits
from citeweave.sandbox._processes import Family, resident_bytes, thread_count
from citeweave.sandbox._workspace import Workspace


class Meter:
    """Each check returns the name of a limit that has been passed, or None."""

    def __init__(self, family: Family, workspace: Workspace, limits: Limits) -> None:
        self._family = family
        self._workspace = workspace
        self._limits = limits
        self._seconds: dict[psutil.Process, float] = {}

    def check(self) -> str | None:
        limits, members = self._limits, self._family.members()
        if len(members) > limits.processes:
            return "processes"
        if thread_count(members) - len(members) + 1 > limits.threads:
            return "threads"
        if self._cpu_seconds(members) > limits.cpu_seconds:
            return "cpu_seconds"
        most = limits.memory_bytes + self._family.resident
        # Twice, since a shared page is counted again if a sharer ends in the midst of the count.
        if all(resident_bytes(members, is_exact=exact) > most for exact in (False, True, True)):
            return "memory_bytes"
        return self.check_files(self._deleted_bytes(members) if sys.platform == "linux" else 0)

    def check_files(self, size: int = 0) -> str | None:
        count = 0
        links = self._workspace.links
        folders = [str(self._workspace.scratch)]
        while folders:
            try:
                with os.scandir(folders.pop()) as entries:
                    for entry in entries:
                        with suppress(FileNotFoundError):
                            if entry.is_dir(follow_symlinks=False):
                                folders.append(entry.path)
                            elif not entry.is_symlink():
                                size += entry.stat(follow_symlinks=False).st_size
                        count += 1
                        if count > self._limits.files + len(links):
                            return "files"
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError:  # Unreadable, or nested too deeply to name.
                return "files"
        return "file_bytes" if size > self._limits.file_bytes else None

    def _cpu_seconds(self, members: list[psutil.Process]) -> float:
        """A child that has ended counts through its parent, or else as it was last seen."""
        with_children = 0.0
        for member in members:
            with suppress(psutil.Error):
                times = member.cpu_times()
                self._seconds[member] = times.user + times.system
                with_children += self._seconds[member] + times.children_user + times.children_system
        return max(with_children, sum(self._seconds.values()))

    def _deleted_bytes(self, members: list[psutil.Process]) -> int:
        """The size of files that have no name left, but are still open or mapped."""
        sizes: dict[int, int] = {}
        mapped: set[int] = set()
        scratch = os.fsencode(self._workspace.scratch)
        for member in members:
            with suppress(OSError):
                before = _mapped_and_deleted(member.pid, scratch)
                for descriptor in Path(f"/proc/{member.pid}/fd").iterdir():
                    with suppress(OSError):
                        if not (found := descriptor.stat()).st_nlink:
                            sizes[found.st_ino] = found.st_size
                if before - sizes.keys():  # It may only have been unmapped meanwhile.
                    mapped |= before & _mapped_and_deleted(member.pid, scratch)
        # A file that is only mapped cannot be measured, so it counts as the largest possible.
        return sum(sizes.values()) + len(mapped - sizes.keys()) * self._limits.file_bytes


def _mapped_and_deleted(pid: int, folder: bytes) -> set[int]:
    maps = Path(f"/proc/{pid}/maps").read_bytes()
    if b"(deleted)" not in maps:
        return set()
    lines = (line for line in maps.split(b"\n") if line.endswith(b"(deleted)") and folder in line)
    return {int(line.split()[4]) for line in lines}
