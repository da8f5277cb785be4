"""Running a whole program on each standard input, in a process of its own."""

import atexit
import json
import os
import random
import re
import resource
import sys
import threading
from typing import Any, NoReturn

from citeweave.coding.running._inside.guarding import (
    MOST_OUTPUT,
    SOURCE_FILE,
    Reply,
    allow,
    conclude,
    failure,
)

_NOTES = 3
# The sandbox has no such path, and `open` takes the descriptor as well.
_STDIN_BY_NAME = re.compile(r"""(?<=open\()(["'])/dev/stdin\1""")


class Program:
    def __init__(self, request: dict[str, Any]) -> None:
        self._seconds: float = request["seconds"]
        source = _STDIN_BY_NAME.sub("0", request["source"])
        self._code = compile(source, SOURCE_FILE, "exec")
        self._is_random = "random" in source
        self.output_bytes = 0

    def run(self, input: str) -> Reply:
        allow(0)
        streams = stdout, notes = _nameless(), _nameless()
        try:
            if not (child := os.fork()):
                self.become(input, stdout, notes)
            code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            output = _read(stdout)
            self.output_bytes += len(output)
            return conclude(code, output, _read(notes))
        finally:
            for stream in streams:
                os.close(stream)

    def become(self, input: str, stdout: int, notes: int) -> NoReturn:
        """Its input is a file, as a judge's is: some programs ask for the size of it."""
        code = 1
        try:
            stdin = _nameless()
            os.pwrite(stdin, input.encode(errors="replace"), 0)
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
