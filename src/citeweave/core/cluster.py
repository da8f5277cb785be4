"""Workers on a Dask cluster."""

import re
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from typing import Any, NamedTuple

from citeweave.core.cluster_calls import packed, run_packed, unpacked
from citeweave.core.cluster_client import INSTALL, cause_of, close_client, open_client
from citeweave.core.errors import ClusterError, InputError
from citeweave.core.workers import Part, Result

_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-fA-F:]+\]):(\d{1,5})")
_SECONDS_FOR_A_FIRST_WORKER = 10.0
# For a scheduler to answer, or for a worker to come back when none is left.
_SECONDS_TO_RECOVER = 30.0
_SECONDS_BETWEEN_CHECKS = 1.0
_PARTS_PER_THREAD = 2
_MOST_PARTS_AHEAD = 256
_KEPT = "Then run the command again; finished work is kept."


class _Job(NamedTuple):
    on_cluster: Any
    reply: futures.Future[bytes]

    def release(self) -> None:
        """The cluster forgets the result, or the part if it has not been started."""
        self.reply.cancel()
        self.on_cluster.release()


class Cluster:
    """Connects when it is first given work, and again after losing the scheduler."""

    is_remote = True

    def __init__(self, address: str) -> None:
        found = (
            _ADDRESS.fullmatch(address.strip().rstrip("/")) if isinstance(address, str) else None
        )
        if not found or not 0 < int(found[1]) < 2**16:
            raise InputError(
                "The cluster's address is malformed. Give the one that `dask scheduler` prints, "
                "such as tcp://10.0.0.5:8786."
            )
        self._address = found[0]
        self._client: Any = None
        self._connecting = threading.Lock()
        self._threads = 0
        self._checked = 0.0

    def connect(self) -> Any:
        """A client of the scheduler, which has at least one worker."""
        with self._connecting:
            if self._client is None or self._client.status != "running":
                self.close()
                self._client = open_client(self._address)
            client = self._client
        self._count_threads(client, _SECONDS_FOR_A_FIRST_WORKER)
        return client

    def map(self, task: Callable[[Part], Result], parts: Iterable[Part]) -> Iterator[Result]:
        client = self.connect()
        running: deque[_Job] = deque()
        try:
            for part in parts:
                running.append(self._submit(client, task, part))
                while len(running) >= min(self._threads * _PARTS_PER_THREAD, _MOST_PARTS_AHEAD):
                    yield self._next_result(client, running)
            while running:
                yield self._next_result(client, running)
        finally:
            for job in running:
                job.release()

    def close(self) -> None:
        client, self._client = self._client, None
        if client is not None:
            close_client(client)

    def _submit(self, client: Any, task: Callable[[Part], Result], part: Part) -> _Job:
        import asyncio

        from dask.utils import funcname

        if client.status != "running":
            raise self._lost()
        # The part is not scattered: the scheduler keeps it, to send again if its worker dies.
        key = f"{funcname(task).strip('_')}-{uuid.uuid4().hex}"
        on_cluster = client.submit(run_packed, packed(task, part), key=key)

        async def fetch() -> bytes:
            reply: bytes = await on_cluster
            return reply

        return _Job(on_cluster, asyncio.run_coroutine_threadsafe(fetch(), client.loop.asyncio_loop))

    def _next_result(self, client: Any, running: deque[_Job]) -> Any:
        while not futures.wait([running[0].reply], _SECONDS_BETWEEN_CHECKS).done:
            self._count_threads(client, _SECONDS_TO_RECOVER)
        try:
            reply = running[0].reply.result()
        except Exception as error:  # The task's own errors are inside its reply.
            raise self._explained(error) from error
        running.popleft().release()
        if running and time.monotonic() - self._checked > _SECONDS_BETWEEN_CHECKS:
            self._count_threads(client, 0, required=False)  # The cluster may have grown.
        return unpacked(reply)

    def _count_threads(self, client: Any, patience: float, *, required: bool = True) -> None:
        """Dask itself would wait for ever for a worker."""
        deadline = time.monotonic() + patience
        while not (threads := self._running_threads(client)) and required:
            if time.monotonic() > deadline:
                raise ClusterError(
                    f"The cluster at {self._address} has no workers, or all have paused for lack "
                    f"of memory. Start some with `dask worker {self._address}`. {_KEPT}"
                )
            time.sleep(0.1)
        self._threads, self._checked = max(threads, 1), time.monotonic()

    def _running_threads(self, client: Any) -> int:
        if client.status != "running":
            raise self._lost()
        try:
            ask = client.scheduler.ncores_running
            return int(sum(client.sync(ask, callback_timeout=_SECONDS_TO_RECOVER).values()))
        except (OSError, RuntimeError) as error:
            raise self._lost() from error

    def _explained(self, error: Exception) -> ClusterError:
        from distributed import KilledWorker

        if isinstance(error, futures.CancelledError | OSError):
            return self._lost()
        if isinstance(error, KilledWorker):
            return ClusterError(
                f"One part of the work killed every worker that tried it, at {self._address}. "
                f"Most likely they lack memory: see their logs, and raise --memory-limit. {_KEPT}"
            )
        return ClusterError(
            f"A worker at {self._address} cannot run Citeweave's tasks ({cause_of(error)}). "
            f"Install the same Python and Citeweave on every worker: {INSTALL}, and restart it."
        )

    def _lost(self) -> ClusterError:
        return ClusterError(
            f"The scheduler at {self._address} stopped answering, or dropped the work. "
            f"Check that it is running. {_KEPT}"
        )
