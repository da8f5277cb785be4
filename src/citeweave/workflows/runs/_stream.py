"""Watching a run as it goes."""

import queue
import threading
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar, cast

from citeweave.core.results import Result
from citeweave.core.runs import Event

R = TypeVar("R", bound=Result, covariant=True)

Work = Callable[[Callable[[Event], None], threading.Event], Result]
"""Runs to its answer, given where to send events and the signal to stop at."""


class Stream(Generic[R]):
    """A run in the background. Iterate over it for its events; the last holds the answer.

    Iteration raises what the run raised, and StoppedError after `stop`. Leaving the loop early
    stops the run, which can then be resumed by its `run_id`.
    """

    def __init__(self, run_id: str, work: Work) -> None:
        self.run_id = run_id
        self._events: queue.SimpleQueue[Event | None] = queue.SimpleQueue()
        self._stop = threading.Event()
        self._outcome: Result | BaseException | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def __iter__(self) -> Iterator[Event]:
        try:
            yield from iter(self._events.get, None)
            self._events.put(None)
        except GeneratorExit:
            self.stop()
            self._thread.join()
            raise
        except KeyboardInterrupt:
            self.stop()
            raise
        if isinstance(self._outcome, BaseException):
            raise self._outcome

    def result(self) -> R:
        """Wait for the answer."""
        for _ in self:
            pass
        return cast(R, self._outcome)

    def stop(self) -> None:
        """Stop at once if a model is being waited for, and else after the step in hand."""
        self._stop.set()

    def _run(self, work: Work) -> None:
        try:
            self._outcome = work(self._events.put, self._stop)
        except BaseException as error:
            self._outcome = error
        self._events.put(None)
