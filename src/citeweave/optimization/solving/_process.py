"""A solver in a process of its own, where it can crash, print or be stopped without harm."""

import atexit
import os
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from citeweave.core.errors import SolverError
from citeweave.optimization.solving._child.wire import Message, end_group, receive, send

_START = (
    "import importlib, sys; sys.path.append(sys.argv[1]); from _child.wire import serve; "
    "serve(importlib.import_module('_child.' + sys.argv[2]).answer)"
)
_POLL_SECONDS = 0.1
_MOST_IDLE = 2
_MOST_BYTES_TO_REUSE = 2**24
"""A process keeps the memory that it has used, so one that had a large model is not kept."""


class SolverProcess:
    def __init__(self, module: str) -> None:
        self.module = module
        self.reusable = True
        self._replies: queue.SimpleQueue[Message] = queue.SimpleQueue()
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        self._scratch = None
        try:
            if module != "highs":
                # Pyomo passes a model by files, which a killed process would leave behind.
                self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
                environment["TMPDIR"] = self._scratch.name
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, str(Path(__file__).parent), module],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            raise SolverError(f"Cannot start a process for the solver: {error}.") from error
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    @property
    def alive(self) -> bool:
        return self._listener.is_alive()

    def ask(self, request: Message) -> Iterator[Message]:
        """Each reply up to the final one, and an empty one for every moment of silence."""
        assert self._process.stdin
        self.reusable = False
        with suppress(OSError):  # The listener reports a process that has ended.
            send(self._process.stdin, request)
        size = sum(getattr(value, "nbytes", 0) for value in request.values())
        while True:
            try:
                reply = self._replies.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                reply = {}
            if "status" in reply:
                sound = reply["status"] != "failed"
                self.reusable = sound and size <= _MOST_BYTES_TO_REUSE
                yield reply
                return
            yield reply

    def close(self) -> None:
        assert self._process.stdin
        if self._process.returncode is None:
            with suppress(OSError):
                end_group(self._process.pid)
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()
        if self._scratch:
            self._scratch.cleanup()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as stream:
            while (reply := receive(stream)) is not None:
                self._replies.put(reply)
        reason = "its process ended without an answer, perhaps for lack of memory"
        self._replies.put({"status": "failed", "reason": reason})


_idle: list[SolverProcess] = []
_lock = threading.Lock()


@contextmanager
def solver_process(module: str) -> Iterator[SolverProcess]:
    """A process that nobody else is using. Starting one takes longer than most solves."""
    with _lock:
        process = next((idle for idle in _idle if idle.module == module), None)
        if process:
            _idle.remove(process)
    if process and not process.alive:
        process.close()
        process = None
    process = process or SolverProcess(module)
    try:
        yield process
    finally:
        with _lock:
            _idle.extend([process] if process.reusable else [])
            surplus = _idle.pop(0) if len(_idle) > _MOST_IDLE else None
        if surplus:
            surplus.close()
        if not process.reusable:
            process.close()


@atexit.register
def _close_idle() -> None:
    while _idle:
        _idle.pop().close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)
