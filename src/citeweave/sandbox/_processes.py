"""Finding, measuring and killing a job's processes, from outside."""

import os
import signal
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil


class Family:
    """The processes of one interpreter. Under the filter, none can leave its process group."""

    def __init__(self, group: int, *, can_leave: bool) -> None:
        self._group = group
        self._can_leave = can_leave
        self.ours: set[int] = {group}
        self.resident = self.data = self.address_space = 0

    def settle(self) -> None:
        """Whatever exists now is the interpreter's own, and no job is charged for it."""
        self.ours = self._everyone()
        for pid in self.ours:
            with suppress(psutil.Error):
                memory = psutil.Process(pid).memory_info()
                self.resident = max(self.resident, memory.rss)
                self.data = max(self.data, getattr(memory, "data", memory.vms))
                self.address_space = max(self.address_space, memory.vms)

    def members(self) -> list[psutil.Process]:
        """The running job's processes."""
        found = []
        for pid in self._everyone() - self.ours:
            with suppress(psutil.Error):
                found.append(psutil.Process(pid))
        return found

    def kill_job(self) -> None:
        for member in self.members():
            with suppress(psutil.Error):
                member.kill()

    def kill_all(self) -> None:
        if self._can_leave:
            self.kill_job()
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._group, signal.SIGKILL)

    def _everyone(self) -> set[int]:
        found = set()
        for pid in psutil.pids():
            try:
                if pid and os.getpgid(pid) == self._group:
                    found.add(pid)
            except OSError:
                continue
        if self._can_leave:
            with suppress(psutil.Error):
                found |= {each.pid for each in psutil.Process(self._group).children(recursive=True)}
        return found


def thread_count(members: list[psutil.Process]) -> int:
    count = 0
    for member in members:
        with suppress(psutil.Error):
            count += member.num_threads()
    return count


def resident_bytes(members: list[psutil.Process], *, is_exact: bool = False) -> int:
    """The exact figure, which is slower to get, counts a page that several share only once."""
    total = 0
    for member in members:
        with suppress(psutil.Error):
            size = member.memory_info().rss
            if is_exact:
                with suppress(psutil.AccessDenied):
                    size = getattr(member.memory_full_info(), "pss", size)
            total += size
    return total


def own_numbers(members: list[psutil.Process]) -> Iterator[int]:
    """Their process ids as they know them, which differ from ours under bubblewrap."""
    for member in members:
        with suppress(OSError):
            lines = Path(f"/proc/{member.pid}/status").read_bytes().split(b"\n")
            numbers = (int(line.split()[-1]) for line in lines if line.startswith(b"NSpid:"))
            yield next(numbers, member.pid)
