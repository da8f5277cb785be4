"""A warm worker: one interpreter that forks a fresh child for each job."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from citeweave.core.errors import SandboxError
from citeweave.sandbox._backends import Backend
from citeweave.sandbox._dialogue import Dialogue
from citeweave.sandbox._interpreter import Interpreter
from citeweave.sandbox._job import run_job
from citeweave.sandbox._limits import Limits
from citeweave.sandbox._results import Replies
from citeweave.sandbox._workspace import Inputs, Workspace


class Worker:
    """Runs one job at a time. For more at once, give each thread a worker of its own."""

    def __init__(
        self,
        backend: Backend,
        harness: str,
        limits: Limits,
        inputs: Inputs,
        stop: threading.Event | None,
    ) -> None:
        self._backend = backend
        self._harness = harness
        self._limits = limits
        self._inputs = dict(inputs)
        self._turn = threading.Lock()
        self._held = ExitStack()
        self._is_closed = False
        self._interpreter = self._start(stop)

    def run(
        self,
        request: object,
        *,
        stdin: bytes = b"",
        limits: Limits | None = None,
        stop: threading.Event | None = None,
    ) -> Replies:
        """Calls the harness's `handle(request)` in a new process, with an empty scratch folder."""
        with self._turn:
            self._prepare(stop)
            limits = limits or self._limits
            return run_job(self._interpreter, request, stdin, limits, stop, must_finish=True)

    @contextmanager
    def converse(
        self, request: object, *, limits: Limits | None = None, stop: threading.Event | None = None
    ) -> Iterator[Dialogue]:
        """As `run`, for a handler that yields an answer to each line of its standard input."""
        with self._turn:
            self._prepare(stop)
            with closing(Dialogue(self._interpreter, request, limits or self._limits, stop)) as it:
                yield it

    def close(self) -> None:
        with self._turn:
            self._is_closed = True
            self._held.close()

    def _prepare(self, stop: threading.Event | None) -> None:
        if self._is_closed:
            raise SandboxError("This worker has ended. Use it within its `with` block.")
        if not (self._interpreter.is_alive() and self._interpreter.workspace.reset()):
            self._held.close()
            self._interpreter = self._start(stop)

    def _start(self, stop: threading.Event | None) -> Interpreter:
        with ExitStack() as stack:
            workspace = stack.enter_context(closing(Workspace(self._inputs)))
            interpreter = Interpreter(self._backend, workspace, self._harness, stop)
            stack.callback(interpreter.close)
            self._held = stack.pop_all()
        return interpreter
