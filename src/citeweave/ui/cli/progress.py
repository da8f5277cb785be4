"""Progress on standard error: a bar in a terminal, and a line now and then in a log."""

import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BEFORE_SHOWING = 0.5
_SECONDS_BETWEEN_LINES = 5


class ProgressDisplay:
    def __init__(self) -> None:
        self._bar: Progress | None = None
        self._stage = ""
        self._due = 0.0

    def __call__(self, stage: str, done: int, total: int | None) -> None:
        if stage != self._stage:
            self.close()
            self._stage, self._due = stage, time.monotonic() + _SECONDS_BEFORE_SHOWING
        if time.monotonic() < self._due:
            return
        if sys.stderr.isatty():
            bar = self._bar or self._start(stage, done)
            bar.update(bar.task_ids[0], completed=done, total=total)
        else:
            self._due = time.monotonic() + _SECONDS_BETWEEN_LINES
            with suppress(OSError):  # A full or closed log is no reason to stop the work.
                print(f"{stage}: {done:,}" + (f" of {total:,}" if total else ""), file=sys.stderr)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None

    def _start(self, stage: str, done: int) -> "Progress":
        from rich import progress
        from rich.console import Console

        self._bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            transient=True,
        )
        self._bar.add_task(stage, total=None, completed=done)
        self._bar.start()
        return self._bar
