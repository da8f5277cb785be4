"""Workers on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from citeweave.core.workers import Part, Result


class Cluster:
    """Connects when it is first given work."""

    is_remote = True

    def __init__(self, address: str) -> None:
        self._address = address
        self._client: Any = None

    def connect(self) -> Any:
        from distributed import Client

        if self._client is None:
            self._client = Client(self._address, set_as_default=False)
        return self._client

    def map(self, task: Callable[[Part], Result], parts: Iterable[Part]) -> Iterator[Result]:
        client = self.connect()
        for part in parts:
            yield client.submit(task, part, pure=False).result()

    def close(self) -> None:
        if self._client is not None:
            self._client.close()
