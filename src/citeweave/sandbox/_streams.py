"""The descriptors of one job: feeding its input, and collecting a bounded amount of output."""

import os
import select
import socket
from contextlib import suppress

from citeweave.sandbox._inside import protocol

_PIECE = 2**16


class Streams:
    def __init__(self, request: bytes, stdin: bytes, most_bytes: int) -> None:
        self.poll = select.poll()
        self.is_overflowing = False
        self.stdout, self.stderr, self.lines = bytearray(), bytearray(), bytearray()
        self.theirs: list[int] = []
        self._room = int(most_bytes)
        self._has_replied = False
        self._open: set[int] = set()
        self._sinks: dict[int, bytearray] = {}
        self._unsent: dict[int, memoryview] = {}
        self._channel, far_end = socket.socketpair()
        try:
            with far_end:
                self._connect(request, stdin, far_end)
        except BaseException:
            self.close()
            raise

    def serve(self, descriptor: int) -> None:
        """Deals with an event from `poll`."""
        if descriptor in self._unsent:
            self._feed(descriptor)
        if descriptor in self._sinks:
            self._collect(descriptor)

    def drain(self) -> None:
        for descriptor in list(self._sinks):
            while self._collect(descriptor):
                pass

    def hand_over(self) -> None:
        """Closes our copies of the job's ends."""
        while self.theirs:
            os.close(self.theirs.pop())

    def close(self) -> None:
        self.hand_over()
        self._channel.close()
        while self._open:
            os.close(self._open.pop())

    def _connect(self, request: bytes, stdin: bytes, far_end: socket.socket) -> None:
        theirs, feeding = os.pipe()
        self.theirs.append(theirs)
        self._open.add(feeding)
        for sink in (self.stdout, self.stderr):
            ours, theirs = os.pipe()
            self.theirs.append(theirs)
            self._open.add(ours)
            self._sinks[ours] = sink
        self.theirs.append(far_end.detach())
        self._sinks[self._channel.fileno()] = self.lines
        self._unsent = {feeding: memoryview(stdin), self._channel.fileno(): memoryview(request)}
        for descriptor in (feeding, *self._sinks):
            os.set_blocking(descriptor, False)
            self.poll.register(
                descriptor, select.POLLIN | select.POLLOUT * (descriptor in self._unsent)
            )
        for descriptor in list(self._unsent):
            self._feed(descriptor)

    def _feed(self, descriptor: int) -> None:
        rest = self._unsent[descriptor]
        try:
            rest = self._unsent[descriptor] = rest[os.write(descriptor, rest[:_PIECE]) :]
        except BlockingIOError:
            return
        except ConnectionError:
            rest = rest[:0]
        if rest:
            return
        del self._unsent[descriptor]
        if descriptor == self._channel.fileno():
            with suppress(OSError):
                self._channel.shutdown(socket.SHUT_WR)
            if descriptor in self._sinks:
                self.poll.modify(descriptor, select.POLLIN)
        else:
            self.poll.unregister(descriptor)
            self._open.remove(descriptor)
            os.close(descriptor)

    def _collect(self, descriptor: int) -> bool:
        """Says whether there may be more to read at once."""
        try:
            piece = os.read(descriptor, _PIECE)
        except BlockingIOError:
            return False
        except ConnectionError:
            piece = b""
        sink = self._sinks[descriptor]
        if (
            piece and sink is self.lines and not self._has_replied
        ):  # The closing line is ours, and is free.
            self._has_replied = True
            self._room += len(protocol.FINISHED)
        sink += piece[: self._room]
        self.is_overflowing |= len(piece) > self._room
        self._room = max(self._room - len(piece), 0)
        if piece and not self.is_overflowing:
            return True
        self.poll.unregister(descriptor)
        del self._sinks[descriptor]
        return False
