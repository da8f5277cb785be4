"""Starting and ending one confined interpreter."""

import json
import math
import os
import select
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress

from citeweave.core.errors import SandboxError
from citeweave.core.stopping import check_stop
from citeweave.sandbox import _installation
from citeweave.sandbox._backends import Backend
from citeweave.sandbox._gate import Gate
from citeweave.sandbox._inside import protocol
from citeweave.sandbox._limits import MIB, Limits
from citeweave.sandbox._processes import Family
from citeweave.sandbox._workspace import Workspace

_SECONDS_TO_START = 120
# Libraries map much that they never fill, so address space is only a backstop.
_SPARE_ADDRESS_SPACE = 4096 * MIB
_LARGEST_LIMIT = 2**62
_BOOT = "import sys; sys.path.insert(0, sys.argv.pop()); from _inside.serving import main; main()"


class Interpreter:
    def __init__(
        self,
        backend: Backend,
        workspace: Workspace,
        harness: str | None,
        stop: threading.Event | None,
    ) -> None:
        self.workspace = workspace
        self.gate: Gate | None = None
        self._log = workspace.root / "start.log"
        self.control, theirs = socket.socketpair()
        try:
            with theirs:
                self._process = self._launch(backend, harness, theirs)
        except BaseException:
            self.control.close()
            raise
        self.family = Family(self._process.pid, can_leave=not backend.is_filtered)
        try:
            workspace.guard(self._process.pid)
            self._await_ready(stop)
            self.family.settle()
        except BaseException:
            self.close()
            raise

    def order(self, limits: Limits, descriptors: list[int]) -> None:
        hard_limits = (
            # Only a backstop: the kernel counts by ticks, which run ahead on a busy machine.
            math.ceil(2 * limits.cpu_seconds) + 1,
            limits.memory_bytes + self.family.data,
            limits.memory_bytes + self.family.address_space + _SPARE_ADDRESS_SPACE,
            limits.file_bytes + 1,  # One over, so that a file cut short is seen to be too large.
        )
        order = protocol.ORDER.pack(*(min(int(each), _LARGEST_LIMIT) for each in hard_limits))
        with suppress(ConnectionError):  # `report` will find that it has gone.
            socket.send_fds(self.control, [order], descriptors)

    def report(self) -> tuple[int, int, float] | None:
        """The next thing that it says, or None if it has died."""
        try:
            data, descriptors, _, _ = socket.recv_fds(self.control, protocol.REPORT.size, 1)
        except ConnectionError:
            return None
        if descriptors:
            os.set_inheritable(descriptors[0], False)
            self.gate = Gate(descriptors[0], self.family)
        return protocol.REPORT.unpack(data) if data else None

    def is_alive(self) -> bool:
        """Between jobs it says nothing, unless by dying."""
        return self.control.fileno() >= 0 and not self._has_spoken(0)

    def close(self) -> None:
        if self.control.fileno() < 0:
            return
        try:
            # Ending by itself, it is reaped by bubblewrap, and leaves no zombie to an absent init.
            self.family.kill_job()
            with suppress(OSError):
                self.control.shutdown(socket.SHUT_WR)
            deadline = time.monotonic() + 0.5
            while self._process.poll() is None and time.monotonic() < deadline:
                time.sleep(0.001)
        finally:
            if self._process.returncode != 0:
                self.family.kill_all()
            self.workspace.guard(None)
            self.control.close()
            if self.gate:
                os.close(self.gate.listener)
            self._process.wait()

    def _launch(
        self, backend: Backend, harness: str | None, control: socket.socket
    ) -> subprocess.Popen[bytes]:
        scratch, setup = self.workspace.scratch, self.workspace.given / "setup.json"
        readable = [*_installation.readable(), *self.workspace.readable]
        settings = {
            "scratch": str(scratch),
            "readable": [str(path) for path in readable],
            "path": _installation.import_path(),
            "harness": harness,
            **backend.setup(),
        }
        python = [sys.executable, "-P", "-c", _BOOT, str(setup)]
        try:
            setup.write_text(json.dumps(settings))
            with self._log.open("wb") as log:
                return subprocess.Popen(
                    [*backend.wrapper(readable, scratch), *python, _installation.INSIDE.parent],
                    stdin=control.fileno(),
                    stdout=log,
                    stderr=log,
                    cwd=scratch,
                    env=_installation.environment(scratch),
                    start_new_session=True,
                )
        except OSError as error:
            raise SandboxError(f"The sandbox could not start: {error}.") from error

    def _await_ready(self, stop: threading.Event | None) -> None:
        deadline = time.monotonic() + _SECONDS_TO_START
        while time.monotonic() < deadline:
            check_stop(stop)
            if not self._has_spoken(50):
                continue
            report = self.report()
            if report is None:
                self.close()
                lines = self._log.read_text(errors="replace").strip().splitlines() or ["it ended"]
                raise SandboxError(f"The sandbox could not start: {lines[-1].rstrip('.')}.")
            if report[0] == protocol.READY:
                return
        raise SandboxError(f"The sandbox did not start within {_SECONDS_TO_START} s. Try again.")

    def _has_spoken(self, milliseconds: int) -> bool:
        poll = select.poll()
        poll.register(self.control, select.POLLIN)
        if self.gate:
            poll.register(self.gate.listener, select.POLLIN)
        events = dict(poll.poll(milliseconds))
        if self.gate and events.get(self.gate.listener, 0) & select.POLLIN:
            self.gate.answer(None)
        return self.control.fileno() in events
