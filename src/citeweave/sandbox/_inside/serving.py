"""The confined interpreter, which forks a child for each job and waits for it."""

import _signal  # type: ignore[import-not-found]
import _socket
import gc
import json
import os
import struct
import sys

from . import job, protocol, substitutes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def main() -> None:
    control = _socket.socket(fileno=os.dup(0))
    _point_nowhere(0)
    with open(sys.argv[1], "rb") as file:
        setup = json.load(file)
    # These two are inherited from whatever started Citeweave.
    _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)
    _signal.pthread_sigmask(_signal.SIG_SETMASK, [])
    if sys.platform == "linux":
        _confine(setup, control)
    sys.path[:] = [setup["scratch"], *setup["path"]]
    sys.argv[:] = ["__main__.py"]
    handle = None
    if setup["harness"] is not None:
        handle = job.execute(setup["harness"], "harness")["handle"]
    job.flush()
    _point_nowhere(1, 2)
    gc.freeze()  # A collection in a child would copy every page that it visits.
    _report(control, protocol.READY)
    if order := _serve(control):
        control.close()
        job.enter(*order)
        if handle is None:
            job.run_script()
        else:
            job.run_handler(handle)
    else:
        os._exit(0)


def _confine(setup: "dict[str, Any]", control: _socket.socket) -> None:
    from . import confining

    confining.adopt_orphans()
    if not setup["filters"]:
        return
    main_filter, closing_filter = map(bytes.fromhex, setup["filters"])
    confining.drop_privileges(setup["calls"])
    if setup["landlock"]:
        confining.restrict_paths(setup["readable"], [setup["scratch"], os.devnull], setup["hidden"])
    listener = confining.filter_calls(main_filter, setup["calls"])
    rights = (_socket.SOL_SOCKET, _socket.SCM_RIGHTS, struct.pack("i", listener))
    control.sendmsg([protocol.REPORT.pack(protocol.CONFINED, 0, 0)], [rights])
    os.close(listener)
    confining.add_filter(closing_filter)
    substitutes.install(setup["scratch"], is_landlock=setup["landlock"])


def _point_nowhere(*descriptors: int) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in descriptors:
        os.dup2(nowhere, descriptor)
    os.close(nowhere)


def _serve(control: _socket.socket) -> tuple[tuple[int, ...], tuple[int, ...]] | None:
    """Returns in each child, with its limits and descriptors; and with None at the end."""
    numbers = struct.Struct(f"{protocol.DESCRIPTORS}i")
    while True:
        order, attached, _, _ = control.recvmsg(protocol.ORDER.size, _socket.CMSG_LEN(numbers.size))
        if not order:
            return None
        limits, descriptors = protocol.ORDER.unpack(order), numbers.unpack(attached[0][2])
        child = os.fork()
        if not child:
            return limits, descriptors
        _, status, usage = os.wait4(child, 0)
        seconds = usage.ru_utime + usage.ru_stime + _outlast_stragglers(control)
        _report(control, protocol.ENDED, os.waitstatus_to_exitcode(status), seconds)
        # Closed only now, so that the parent is woken once for the end of a job.
        for descriptor in descriptors:
            os.close(descriptor)


def _outlast_stragglers(control: _socket.socket) -> float:
    """Waits while the parent kills what a job left running, and returns their CPU seconds."""
    seconds = 0.0
    flags = os.WNOHANG
    try:
        while True:
            child, _, usage = os.wait4(-1, flags)
            if child:
                seconds += usage.ru_utime + usage.ru_stime
            else:
                _report(control, protocol.STRAGGLERS)
                flags = 0
    except ChildProcessError:
        return seconds


def _report(control: _socket.socket, kind: int, code: int = 0, seconds: float = 0) -> None:
    control.send(protocol.REPORT.pack(kind, code, seconds))
