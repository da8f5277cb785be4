"""Waiting for work that may never end. A client's own time-out restarts with every byte."""

import contextvars
import math
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from citeweave.core.stopping import check_stop

T = TypeVar("T")
POLL_SECONDS = 0.05
_MOST_WAITING = 64


class OutOfTimeError(Exception):
    pass


class SilenceError(OutOfTimeError):
    pass


class Deadline:
    def __init__(
        self, seconds: float, stop: threading.Event | None = None, silence: float = math.inf
    ) -> None:
        """`silence` is how long a piece of work may take to give its first text."""
        self._end = time.monotonic() + seconds
        self._silence = silence
        self._stop = stop or threading.Event()

    @property
    def left(self) -> float:
        return self._end - time.monotonic()

    def sleep(self, seconds: float) -> None:
        self._stop.wait(seconds)
        self._check()

    def run(
        self,
        work: Callable[[Callable[[str], None], threading.Event], T],
        on_text: Callable[[str], None] | None = None,
    ) -> T:
        """Do the work on another thread, and give it up when stopped, interrupted or out of time.

        The work gets a function that takes pieces of text, and an event that is set once nobody
        waits for it. `on_text` is called on this thread, with the pieces that are new.
        """
        outcome: Future[T] = Future()
        pieces: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        abandoned = threading.Event()
        heard_by = time.monotonic() + self._silence

        def attempt() -> None:
            try:
                outcome.set_result(work(pieces.put, abandoned))
            except BaseException as error:
                outcome.set_exception(error)
            pieces.put(None)

        # An empty context hides the call from LangGraph, which would stream its unchecked tokens.
        worker = threading.Thread(target=contextvars.Context().run, args=[attempt], daemon=True)
        try:
            worker.start()
            while True:
                self._check(finished=outcome.done())
                try:
                    piece = pieces.get(timeout=POLL_SECONDS)
                except queue.Empty:
                    if time.monotonic() > heard_by and not outcome.done():
                        raise SilenceError from None
                    continue
                heard_by = math.inf
                if piece is None:
                    return outcome.result()
                while pieces.qsize() > _MOST_WAITING:  # A slow reader catches up in strides.
                    piece += pieces.get() or ""
                if on_text:
                    on_text(piece)
        finally:
            abandoned.set()

    def _check(self, *, finished: bool = False) -> None:
        check_stop(self._stop)
        if self.left <= 0 and not finished:
            raise OutOfTimeError
