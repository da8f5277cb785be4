"""Passing a worker thread's progress on to the request that it serves."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import wait
from contextvars import ContextVar
from typing import Any

from citeweave.core.errors import StoppedError

_SECONDS_BETWEEN_REPORTS = 0.2
_SECONDS_TO_SEND = 5


class Relay:
    """MCP's progress must only rise, so each stage counts on from the one before."""

    def __init__(self, send: Callable[[int, int | None, str], Coroutine[Any, Any, None]]) -> None:
        self.is_wanted = True
        self._send, self._loop = send, asyncio.get_running_loop()
        self._stage, self._start, self._sent, self._due = "", 0, -1, 0.0

    def __call__(self, stage: str, done: int, total: int | None) -> None:
        if not self.is_wanted:
            raise StoppedError("The client cancelled the call.")
        if stage != self._stage:
            self._stage, self._start, self._due = stage, self._sent + 1, 0.0
        reached = self._start + done
        if reached > self._sent and (done == total or time.monotonic() >= self._due):
            self._sent, self._due = reached, time.monotonic() + _SECONDS_BETWEEN_REPORTS
            end = None if total is None else self._start + total
            sending = asyncio.run_coroutine_threadsafe(self._send(reached, end, stage), self._loop)
            wait([sending], _SECONDS_TO_SEND)  # Or the result could overtake it.


current_relay: ContextVar[Relay | None] = ContextVar("current_relay", default=None)


def report(stage: str, done: int, total: int | None) -> None:
    """The one callback of a library that serves many requests."""
    if relay := current_relay.get():
        relay(stage, done, total)
