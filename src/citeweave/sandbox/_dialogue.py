"""A job that is asked one thing after another, so that what it works against can stay outside."""

import json
import os
import select
import threading
from contextlib import suppress
from typing import Any

from citeweave.core.stopping import check_stop
from citeweave.sandbox._inside import protocol
from citeweave.sandbox._interpreter import Interpreter
from citeweave.sandbox._job import Job
from citeweave.sandbox._limits import Limits
from citeweave.sandbox._reading import ResultError, parse_json
from citeweave.sandbox._results import Replies
from citeweave.sandbox._streams import Streams


class _Line(Streams):
    """Streams whose standard input stays open."""

    def __init__(self, request: bytes, most_bytes: int) -> None:
        self._speaking: int | None = None
        self._unspoken = bytearray()
        super().__init__(request, b"", most_bytes)
        listening, self._speaking = os.pipe()
        os.set_blocking(self._speaking, False)
        os.close(self.theirs[0])
        self.theirs[0] = listening

    def say(self, line: bytes) -> None:
        if self._speaking is not None:
            self._unspoken += line
            self.poll.register(self._speaking, select.POLLOUT)
            self.serve(self._speaking)

    def serve(self, descriptor: int) -> None:
        if descriptor != self._speaking:
            super().serve(descriptor)
            return
        try:
            del self._unspoken[: os.write(descriptor, self._unspoken)]
        except BlockingIOError:
            return
        except ConnectionError:
            self._unspoken.clear()
        if not self._unspoken:
            self.poll.unregister(descriptor)

    def hang_up(self) -> None:
        if self._speaking is not None:
            with suppress(KeyError):
                self.poll.unregister(self._speaking)
            os.close(self._speaking)
            self._speaking = None

    def close(self) -> None:
        self.hang_up()
        super().close()


class Dialogue:
    """Each question is a line of JSON on the job's standard input, and the next value that its
    handler yields is the answer. Limits count the whole dialogue."""

    def __init__(
        self,
        interpreter: Interpreter,
        request: object,
        limits: Limits,
        stop: threading.Event | None,
    ) -> None:
        check_stop(stop)
        self._interpreter = interpreter
        self._line = _Line(json.dumps(request).encode(), limits.output_bytes)
        self._job = Job(interpreter, self._line, limits)
        self._watch = self._job.watching(stop)
        self._ending: Replies | None = None

    def ask(self, question: object) -> Any:
        """Raises ResultError if the job gives no answer. `finish` then says why."""
        self._line.say(json.dumps(question).encode() + b"\n")
        heard, searched = self._line.lines, 0
        while (end := heard.find(b"\n", searched)) < 0:
            searched = len(heard)
            if not next(self._watch, False) and len(heard) == searched:
                break
        if end < 0 or heard[:1] != protocol.VALUE:
            raise ResultError("The program gave no answer.")
        answer = parse_json(bytes(heard[1:end]), "A reply")
        del heard[: end + 1]
        return answer

    def finish(self) -> Replies:
        """Closes the job's input, and waits for it to end."""
        if self._ending is None:
            self._line.hang_up()
            for _ in self._watch:
                pass
            self._ending = self._job.conclude(must_finish=True)
        return self._ending

    def close(self) -> None:
        if self._ending is None:
            self._interpreter.close()
        self._line.close()
