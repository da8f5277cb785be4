"""The `citeweave` command, saying what it does as it goes. This side runs in the child."""

import fcntl
import os
import resource
import signal
import sys
from collections.abc import Callable
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

# Imported here, once, so that no child has to.
import faiss  # noqa: F401

import citeweave.workflows.ask
import citeweave.workflows.review
import citeweave.workflows.runs._saver  # noqa: F401
from benchmarks.harness.scaled_down import scaled_down
from citeweave import Event, Library
from citeweave.ui import cli
from citeweave.ui.cli.progress import ProgressDisplay
from citeweave.ui.cli.session import Session

BEGAN, ENDED = "began", "ended"
_WORK = ("add", "embed", "index", "review", "resume")


class Report(NamedTuple):
    """A call of the progress display, a stage of a run, or either end of the command's work."""

    stage: str
    done: int
    time: float


class Trouble(NamedTuple):
    largest_file: int | None = None
    ctrl_c_at: int | None = None
    """The number of the report, from 0, at which Ctrl-C is pressed."""


def run_watched(arguments: list[str], output: Path, pipe: Connection, trouble: Trouble) -> None:
    numbers = count()

    def report(stage: str, done: int = 0) -> None:
        pipe.send(Report(stage, done, monotonic()))
        if next(numbers) == trouble.ctrl_c_at:
            os.killpg(os.getpid(), signal.SIGINT)  # A terminal signals the whole group.

    os.setsid()  # As in a terminal of its own.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for name, stream in (("out", sys.stdout), ("errors", sys.stderr)):
        with (output / name).open("w") as file:
            os.dup2(file.fileno(), stream.fileno())
    # Every child inherits standard error, and this lock with it, until the last one has gone.
    fcntl.flock(sys.stderr, fcntl.LOCK_EX)
    if trouble.largest_file is not None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (trouble.largest_file,) * 2)
    os.set_inheritable(pipe.fileno(), False)
    _watch(report)
    sys.argv[1:] = arguments
    with scaled_down():
        cli.main()


def _watch(report: Callable[..., None]) -> None:
    show, narrate = ProgressDisplay.__call__, Session.narrate
    depth = 0

    def shown(display: ProgressDisplay, stage: str, done: int, total: int | None) -> None:
        report(stage, done)
        show(display, stage, done, total)

    def narrated(session: Session, event: Event) -> None:
        narrate(session, event)
        if event.kind == "stage":
            report(event.text)

    def bracketed(work: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            nonlocal depth
            if not depth:
                report(BEGAN)
            depth += 1
            result = work(*arguments, **options)
            depth -= 1
            if not depth:
                report(ENDED)
            return result

        return call

    ProgressDisplay.__call__, Session.narrate = shown, narrated
    for name in _WORK:
        setattr(Library, name, bracketed(getattr(Library, name)))
