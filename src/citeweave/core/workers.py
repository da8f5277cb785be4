"""Where the parts of a large job run: on this machine's cores, or on a cluster."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol, TypeVar

from citeweave.core.settings import usable_cores

Part = TypeVar("Part")
Result = TypeVar("Result")


class Workers(Protocol):
    @property
    def is_remote(self) -> bool:
        """Whether parts are copied to other machines, which see none of this one's files."""

    def map(self, task: Callable[[Part], Result], parts: Iterable[Part]) -> Iterator[Result]:
        """The results in order. Only a few parts are taken ahead, so memory stays bounded.

        A task is a module-level function that depends on its part alone, and may run twice.
        """


class Threads:
    """A thread for each core, for tasks that release the GIL."""

    is_remote = False

    def map(self, task: Callable[[Part], Result], parts: Iterable[Part]) -> Iterator[Result]:
        cores = usable_cores()
        pool = ThreadPoolExecutor(cores)
        running: deque[Future[Result]] = deque()
        try:
            for part in parts:
                running.append(pool.submit(task, part))
                if len(running) > cores:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)


LOCAL: Workers = Threads()


def interruptibly(call: Callable[[], Result]) -> Result:
    """Wait for native code that is deaf to Ctrl-C. After one, the call runs on to its end."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome.result()
