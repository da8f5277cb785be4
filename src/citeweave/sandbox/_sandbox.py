"""The sandbox itself."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from copy import copy
from dataclasses import fields
from types import MappingProxyType

from citeweave.sandbox._choosing import choose
from citeweave.sandbox._hiding import hiding
from citeweave.sandbox._interpreter import Interpreter
from citeweave.sandbox._job import run_job
from citeweave.sandbox._limits import Limits
from citeweave.sandbox._results import Ending, Outcome
from citeweave.sandbox._worker import Worker
from citeweave.sandbox._workspace import Inputs, Workspace

_NO_INPUTS: Inputs = MappingProxyType({})
_DEFAULT_LIMITS = Limits()


class Sandbox:
    """Runs untrusted Python. One sandbox can be used from several threads at once.

    It raises SandboxError if this machine offers no isolation, unless `allow_unisolated`.
    """

    def __init__(self, *, allow_unisolated: bool = False) -> None:
        self._backend = choose(allow_unisolated)

    @property
    def isolation(self) -> str:
        """One of bubblewrap, landlock, sandbox-exec and none."""
        return self._backend.name

    def hiding(self, *folders: str) -> "Sandbox":
        """The same, with some folders of installed packages closed, such as "sklearn/datasets"."""
        narrower = copy(self)
        narrower._backend = hiding(self._backend, folders)
        return narrower

    @contextmanager
    def run(
        self,
        script: str,
        *,
        inputs: Inputs = _NO_INPUTS,
        stdin: bytes = b"",
        limits: Limits = _DEFAULT_LIMITS,
        stop: threading.Event | None = None,
    ) -> Iterator[Outcome]:
        """Runs the source as `__main__`, in a scratch folder where the inputs appear read-only."""
        with closing(Workspace(inputs)) as workspace:
            with closing(Interpreter(self._backend, workspace, None, stop)) as interpreter:
                ending = run_job(interpreter, script, stdin, limits, stop, must_finish=False)
            facts = {field.name: getattr(ending, field.name) for field in fields(Ending)}
            yield Outcome(**facts, _scratch=workspace.scratch)

    @contextmanager
    def warm(
        self,
        harness: str,
        *,
        limits: Limits = _DEFAULT_LIMITS,
        inputs: Inputs = _NO_INPUTS,
        stop: threading.Event | None = None,
    ) -> Iterator[Worker]:
        """A worker for many small jobs, each held to `limits`.

        The harness is trusted source, run once, that defines `handle(request)`: a generator of
        JSON values. Every job can see the harness and the inputs.
        """
        with closing(Worker(self._backend, harness, limits, inputs, stop)) as worker:
            yield worker
