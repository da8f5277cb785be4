"""A task and its part, as they travel to a worker and back.

The scheduler sees only bytes and the standard library's `pickle.loads`. So it needs no Citeweave,
and a worker that lacks Citeweave fails the task, where it would otherwise drop its connection.
"""

import pickle
import socket
import sys
import traceback
from collections.abc import Callable
from typing import Any

from citeweave.core.errors import ClusterError

run_packed = pickle.loads


class _Call:
    """Unpickling it makes the call."""

    def __init__(self, task: Callable[[Any], Any], part: Any) -> None:
        self._arguments = _version(), pickle.dumps((task, part))

    def __reduce__(self) -> tuple[Any, ...]:
        return _run, self._arguments


def packed(task: Callable[[Any], Any], part: Any) -> bytes:
    """What a worker gives to `run_packed`."""
    return pickle.dumps(_Call(task, part))


def unpacked(reply: bytes) -> Any:
    """The task's result; or raises what the task raised."""
    result, error = pickle.loads(reply)  # noqa: S301 (from the user's own cluster, like all of Dask)
    if error is not None:
        raise error
    return result


def _version() -> str:
    """Not imported, because the package's root stands above this layer."""
    return str(sys.modules["citeweave"].__version__)


def _run(version: str, call: bytes) -> bytes:
    if version != _version():
        mismatch = ClusterError(
            f"A worker on {socket.gethostname()} has Citeweave {_version()}, and this "
            f"machine has {version}. Install the same version on both, and restart the workers."
        )
        return pickle.dumps((None, mismatch))
    task, part = pickle.loads(call)  # noqa: S301
    try:
        return pickle.dumps((task(part), None))
    except Exception as error:
        error.add_note(f"On the worker:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))
