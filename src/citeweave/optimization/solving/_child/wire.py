"""Messages between us and a solver's process: a line of JSON, then the bytes of its arrays."""

import json
import os
import queue
import signal
import threading
from collections.abc import Callable
from typing import IO, Any

import numpy as np

Message = dict[str, Any]
Report = Callable[[Message], None]


def send(stream: IO[bytes], message: Message) -> None:
    arrays = {key: value for key, value in message.items() if isinstance(value, np.ndarray)}
    plain = {key: value for key, value in message.items() if key not in arrays}
    layout = [(key, array.dtype.str, array.size) for key, array in arrays.items()]
    stream.write(json.dumps([plain, layout]).encode() + b"\n")
    for array in arrays.values():
        stream.write(np.ascontiguousarray(array).data)
    stream.flush()


def receive(stream: IO[bytes]) -> Message | None:
    """The next message, or None when the other side has gone."""
    try:
        message, layout = json.loads(stream.readline())
        for key, kind, size in layout:
            message[key] = np.frombuffer(stream.read(size * np.dtype(kind).itemsize), kind, size)
    except (OSError, ValueError):
        return None
    return dict(message)


def serve(answer: Callable[[Message, Report], Message]) -> None:
    """Answer each request. Only a final reply has a `status`."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Solvers print, whatever they are told.
    requests: queue.SimpleQueue[Message] = queue.SimpleQueue()
    sending = threading.Lock()

    def listen() -> None:
        with os.fdopen(os.dup(0), "rb") as stream:
            while (request := receive(stream)) is not None:
                requests.put(request)
        # The parent has gone, so nobody is waiting for what is being solved.
        end_group(os.getpid())

    def report(message: Message) -> None:
        with sending:
            send(replies, message)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        try:
            report(answer(requests.get(), report))
        except Exception as error:
            report({"status": "failed", "reason": f"{type(error).__name__}: {error}"[:500]})


def end_group(leader: int) -> None:
    """End a solver's process, with any program that it started."""
    if hasattr(os, "killpg"):
        os.killpg(leader, signal.SIGKILL)
    else:
        os.kill(leader, signal.SIGTERM)
