"""Seeing one job through, from the order to the verdict."""

import json
import re
import select
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from citeweave.core.stopping import check_stop
from citeweave.sandbox._inside import protocol
from citeweave.sandbox._interpreter import Interpreter
from citeweave.sandbox._limits import Limits, Verdict, past
from citeweave.sandbox._meter import Meter
from citeweave.sandbox._reading import ResultError, parse_json
from citeweave.sandbox._results import Replies
from citeweave.sandbox._streams import Streams

_SECONDS_BETWEEN_CHECKS = 0.02
_LONGEST_PAUSE = 0.25
_SECONDS_TO_DIE = 10
_FAILED_ALLOCATION = re.compile(
    rb"std::bad_alloc|memory allocation.{0,30} failed|failed to map segment|MemoryError\s*\Z", re.I
)


def run_job(
    interpreter: Interpreter,
    request: object,
    stdin: bytes,
    limits: Limits,
    stop: threading.Event | None,
    *,
    must_finish: bool,
) -> Replies:
    """With `must_finish`, it is an error to exit before the handler has run out of values."""
    check_stop(stop)
    with closing(Streams(json.dumps(request).encode(), stdin, limits.output_bytes)) as streams:
        job = Job(interpreter, streams, limits)
        try:
            for _ in job.watching(stop):
                pass
        except BaseException:
            interpreter.close()
            raise
        return job.conclude(must_finish)


class Job:
    def __init__(self, interpreter: Interpreter, streams: Streams, limits: Limits) -> None:
        self._interpreter = interpreter
        self._streams = streams
        self._limits = limits
        self._meter = Meter(interpreter.family, interpreter.workspace, limits)
        self._start = time.monotonic()
        self._next_check = self._start + min(_SECONDS_BETWEEN_CHECKS, limits.wall_seconds)
        self._killed_at: float | None = None
        self._passed: str | None = None
        self._refused: set[str | None] = set()
        self._exit: tuple[int, float] | None = None

    def watching(self, stop: threading.Event | None) -> Iterator[bool]:
        """Yields True whenever something may have arrived, until the job has ended."""
        interpreter, streams, gate = self._interpreter, self._streams, self._interpreter.gate
        control = interpreter.control.fileno()
        streams.poll.register(control, select.POLLIN)
        if gate:
            streams.poll.register(gate.listener, select.POLLIN)
        interpreter.order(self._limits, streams.theirs)
        streams.hand_over()
        is_running = True
        while is_running:
            pause = max(self._next_check - time.monotonic(), 0)
            for descriptor, event in streams.poll.poll(pause * 1000):
                if descriptor == control:
                    is_running = self._hear()
                elif not gate or descriptor != gate.listener:
                    streams.serve(descriptor)
                elif event & select.POLLIN:
                    self._refused.add(gate.answer(self._limits, is_ending=bool(self._killed_at)))
            if is_running and time.monotonic() >= self._next_check:
                check_stop(stop)
                is_running = self._check()
            yield True
        if self._exit is None:
            interpreter.close()
        elif not gate:  # macOS cannot adopt orphans, so it does not know of stragglers.
            interpreter.family.kill_job()
        streams.drain()

    def _hear(self) -> bool:
        """Says whether the job is still running."""
        report = self._interpreter.report()
        if report and report[0] == protocol.STRAGGLERS:
            self._kill()
            return True
        self._exit = report[1:] if report else None
        return False

    def _check(self) -> bool:
        """Says whether it is worth waiting any longer."""
        began, worked = time.monotonic(), time.thread_time()
        deadline = self._start + self._limits.wall_seconds
        if self._killed_at is None:
            if self._streams.is_overflowing:
                self._passed = "output_bytes"
            else:
                self._passed = self._meter.check() or (
                    "wall_seconds" if began >= deadline else None
                )
        if self._passed or self._killed_at:
            self._kill()
        # Watching takes at most a twentieth of a core, unless that would leave long gaps.
        pause = min(20 * (time.thread_time() - worked), _LONGEST_PAUSE)
        self._next_check = time.monotonic() + max(pause, _SECONDS_BETWEEN_CHECKS)
        if self._killed_at is None:
            self._next_check = min(self._next_check, deadline)
        return self._killed_at is None or began < self._killed_at + _SECONDS_TO_DIE

    def _kill(self) -> None:
        self._killed_at = self._killed_at or time.monotonic()
        self._interpreter.family.kill_job()

    def conclude(self, must_finish: bool) -> Replies:
        code, cpu_seconds = self._exit or (-signal.SIGKILL, 0.0)
        values, failure, has_finished = _read_lines(bytes(self._streams.lines))
        limit = self._passed or self._limit_seen_late(cpu_seconds)
        if limit is None and code:
            limit = self._limit_behind(failure[0])
        if limit:
            verdict = past(self._limits, limit)
        elif self._exit is None:
            verdict = Verdict("error", "The sandbox's interpreter died while the program ran.")
        elif code or failure[1] or (must_finish and not has_finished):
            verdict = Verdict("error", _ending(code, failure[1]))
        else:
            verdict = Verdict("ok", "")
        return Replies(
            status=verdict.status,
            reason=verdict.reason,
            exit_code=code,
            stdout=self._streams.stdout.decode(errors="replace"),
            stderr=self._streams.stderr.decode(errors="replace"),
            seconds=time.monotonic() - self._start,
            cpu_seconds=cpu_seconds,
            values=values,
        )

    def _limit_seen_late(self, cpu_seconds: float) -> str | None:
        """A job may pass a limit and end between two checks."""
        if self._streams.is_overflowing:
            return "output_bytes"
        return (
            "cpu_seconds" if cpu_seconds > self._limits.cpu_seconds else self._meter.check_files()
        )

    def _limit_behind(self, claimed: str | None) -> str | None:
        """The limit whose refusal the program died of, if any."""
        if claimed in ("memory_bytes", "file_bytes") or (claimed and claimed in self._refused):
            return claimed
        # A thread that we did not refuse found no room for its stack.
        if claimed == "threads" or _FAILED_ALLOCATION.search(self._streams.stderr[-300:]):
            return "memory_bytes"
        return None


def _read_lines(data: bytes) -> tuple[list[Any], tuple[str | None, str], bool]:
    """The values, the limit and words of a failure, and whether the handler finished."""
    values: list[Any] = []
    *lines, _unfinished = data.split(b"\n")
    for line in lines:
        if not line:
            return values, (None, ""), True
        try:
            value = parse_json(line[1:], "A reply")
        except ResultError as error:
            return values, (None, str(error)), False
        if line[:1] == protocol.VALUE:
            values.append(value)
            continue
        match value:
            case [str() | None as limit, str(words)] if line[:1] == protocol.FAILURE:
                return values, (limit, words), False
        return values, (None, "A reply was garbled"), False
    return values, (None, ""), False


def _ending(code: int, words: str) -> str:
    if words:
        return f"The program failed: {' '.join(words.split()).rstrip('.')}."
    if code < 0:
        name = signal.strsignal(-code) or "unknown"
        return f"The program was ended by signal {-code} ({name})."
    return f"The program exited with code {code}{'' if code else ' before it had finished'}."
