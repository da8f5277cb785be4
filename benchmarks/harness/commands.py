"""Starting a command, following it and killing it."""

import fcntl
import json
import multiprocessing
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep
from typing import Any, Self

from benchmarks.harness import watched
from benchmarks.harness.watched import BEGAN, ENDED, Report, Trouble

PATIENCE_SECONDS = 120
_SECONDS_FOR_CHILDREN_TO_GO = 10

# Each command is forked from a process that has only imported modules, which saves two seconds.
_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload([watched.__name__])


class Command:
    """`citeweave ARGUMENTS --library LIBRARY --json`. Leaving the block waits for its end."""

    status: int
    out: str
    errors: str

    def __init__(self, library: Path, *arguments: object, **trouble: int | None) -> None:
        self.reports: list[Report] = []
        self._words = [*map(str, arguments), "--library", str(library), "--json"]
        self._output = TemporaryDirectory()
        self._pipe, theirs = _CONTEXT.Pipe(duplex=False)
        self._process = _CONTEXT.Process(
            target=watched.run_watched,
            args=(self._words, Path(self._output.name), theirs, Trouble(**trouble)),
        )
        with theirs:
            self._process.start()
        self.pid = self._process.pid

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        with self._output as folder, self._pipe:
            try:
                if not failure:
                    self._wait()
                    self.out, self.errors = (Path(folder, n).read_text() for n in ("out", "errors"))
            finally:
                self.kill()

    def __repr__(self) -> str:
        return f"citeweave {' '.join(self._words)}\n{getattr(self, 'errors', '')}"

    @property
    def result(self) -> dict[str, Any]:
        return dict(json.loads(self.out))

    @property
    def was_cut_short(self) -> bool:
        """Whether its work had begun and not ended."""
        stages = {report.stage for report in self.reports}
        return BEGAN in stages and ENDED not in stages

    def wait_for(self, is_it: Callable[[Report], bool]) -> bool:
        """Read reports up to one that fits. False if the command ends first."""
        return any(map(is_it, self._coming()))

    def kill(self) -> None:
        """`kill -9`, which reaches none of its children."""
        self._process.kill()

    def _coming(self) -> Iterator[Report]:
        with suppress(EOFError):
            while self._pipe.poll(PATIENCE_SECONDS):
                self.reports.append(self._pipe.recv())
                yield self.reports[-1]
            raise AssertionError(f"It hangs: {self}")

    def _wait(self) -> None:
        self.wait_for(lambda _: False)
        self._process.join(PATIENCE_SECONDS)
        assert self._process.exitcode is not None, f"It does not exit: {self}"
        self.status = self._process.exitcode
        deadline = monotonic() + _SECONDS_FOR_CHILDREN_TO_GO
        while _is_locked(Path(self._output.name, "errors")):
            assert monotonic() < deadline, f"A child process outlived {self}"
            sleep(0.02)


def _is_locked(file: Path) -> bool:
    with file.open() as opened, suppress(BlockingIOError):
        fcntl.flock(opened, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return False
    return True


def run(
    library: Path, *arguments: object, status: int | None = 0, **trouble: int | None
) -> Command:
    """Run a command to its end. It must give `status`, unless that is None, and no traceback."""
    with Command(library, *arguments, **trouble) as command:
        pass
    assert status in (None, command.status), f"Status {command.status} from {command}"
    assert "Traceback" not in command.errors, f"A traceback from {command}"
    return command
