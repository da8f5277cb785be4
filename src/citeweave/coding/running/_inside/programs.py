"""Running a whole program on each standard input, in a process of its own."""

import atexit
import json
import os
import random
import resource
import signal
import sys
import threading
from contextlib import suppress
from typing import Any, NoReturn

from citeweave.coding.running._inside.guarding import (
    MOST_OUTPUT,
    SOURCE_FILE,
    TOO_MUCH_OUTPUT,
    Reply,
    allow,
    failure,
)

_NOTES = 3


class Program:
    def __init__(self, request: dict[str, Any]) -> None:
        self._seconds: float = request["seconds"]
        self._code = compile(request["source"], SOURCE_FILE, "exec")
        self._is_random = "random" in request["source"]
        self.output_bytes = 0

    def run(self, input: str) -> Reply:
        """Its streams are files, as a judge's are: some programs ask for the size of the input."""
        allow(0)
        streams = stdin, stdout, notes = _nameless(), _nameless(), _nameless()
        try:
            os.pwrite(stdin, input.encode(errors="replace"), 0)
            if not (child := os.fork()):
                self._live(stdin, stdout, notes)
            code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            return self._reply(code, _read(stdout), _read(notes))
        finally:
            for stream in streams:
                os.close(stream)

    def _reply(self, code: int, output: bytes, notes: bytes) -> Reply:
        if -code in (signal.SIGPROF, signal.SIGALRM):
            return ["timeout"]
        if len(output) > MOST_OUTPUT:
            return TOO_MUCH_OUTPUT
        with suppress(ValueError, TypeError):
            return list(json.loads(notes.partition(b"\n")[0])) if notes else self._end(code, output)
        return ["error", "It garbled its reply"]

    def _end(self, code: int, output: bytes) -> Reply:
        if code < 0:
            return ["error", f"It was ended by signal {-code} ({signal.strsignal(-code)})"]
        if code:
            return ["error", f"It exited with code {code}"]
        self.output_bytes += len(output)
        return ["ok", output.decode(errors="replace")]

    def _live(self, stdin: int, stdout: int, notes: int) -> NoReturn:
        code = 1
        try:
            for target, stream in ((0, stdin), (1, stdout), (_NOTES, notes)):
                os.dup2(stream, target)
            resource.setrlimit(resource.RLIMIT_FSIZE, (MOST_OUTPUT + 1, MOST_OUTPUT + 1))
            threading.excepthook = lambda caught: _note(caught.exc_value)
            if self._is_random:
                random.seed(0)
            allow(self._seconds)
            code = self._execute()
        except BaseException as error:
            _note(error)
        finally:
            os._exit(code)

    def _execute(self) -> int:
        """Ends as Python does: threads are joined, exit hooks run and files are flushed."""
        module = sys.modules["__main__"] = type(sys)("__main__")
        module.__file__ = SOURCE_FILE
        code = 0
        try:
            exec(self._code, vars(module))  # noqa: S102 (this is the sandbox)
        except SystemExit as error:
            code = error.code & 0xFF if isinstance(error.code, int) else int(error.code is not None)
        threading._shutdown()  # type: ignore[attr-defined]
        atexit._run_exitfuncs()
        for stream in (sys.stdout, sys.__stdout__):
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        vars(module).clear()
        return code


def _note(error: BaseException | None) -> None:
    if error is not None and not isinstance(error, SystemExit):
        os.write(_NOTES, json.dumps(failure(error)).encode() + b"\n")


def _nameless() -> int:
    descriptor = os.open(".stream", os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)
    os.unlink(".stream")  # noqa: PTH108 (pathlib is slower)
    return descriptor


def _read(descriptor: int) -> bytes:
    return os.pread(descriptor, min(os.fstat(descriptor).st_size, MOST_OUTPUT + 1), 0)
