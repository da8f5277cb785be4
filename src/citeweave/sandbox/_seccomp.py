"""The seccomp filter that both Linux backends run under: a list of what is allowed."""

import errno
import struct

from citeweave.sandbox import _syscalls
from citeweave.sandbox._syscalls import Machine

_LOAD, _AND, _RETURN = 0x20, 0x54, 0x06
_IF_EQUAL, _IF_ABOVE = 0x15, 0x25
_KILL, _FAIL, _ASK, _ALLOW = 0x80000000, 0x00050000, 0x7FC00000, 0x7FFF0000
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16

_O_ACCMODE, _O_TRUNC = 0o3, 0o1000
_SHARED_ANONYMOUS = 0x21
_PAGE = 4096
_AF_UNIX, _SOCK_STREAM = 1, 1
# FIONREAD, FIONBIO, FIONCLEX and FIOCLEX.
_IOCTLS = (0x541B, 0x5421, 0x5450, 0x5451)
# Duplicating, flags and locks. The rest can signal other processes or enlarge kernel buffers.
_FCNTLS = (0, 1, 2, 3, 4, 5, 6, 7, 36, 37, 38, 1030, 1032)
# Setting and getting a thread's name, and adding a filter, which can only take rights away.
_PRCTLS = (15, 16, 22)

Code = list[bytes]


def main_filter(machine: Machine) -> bytes:
    special = machine.numbers(_syscalls.SPECIAL)
    code = [_step(_LOAD, _ARCHITECTURE), _step(_IF_EQUAL, machine.audit_code, 1, 0), _end(_KILL)]
    code.append(_step(_LOAD, _NUMBER))
    for calls, verdict in (
        (_syscalls.ALLOWED, _ALLOW),
        (_syscalls.ASKED, _ASK),
        (_syscalls.FORBIDDEN, _FAIL | errno.EPERM),
        (_syscalls.UNSUPPORTED, _FAIL | errno.EOPNOTSUPP),
    ):
        code += _if_among(tuple(machine.numbers(calls).values()), verdict)
    for name, body in _by_arguments().items():
        if name in special:
            code += [_step(_IF_EQUAL, special[name], 0, len(body)), *body]
    return b"".join([*code, _end(_FAIL | errno.ENOSYS)])


def closing_filter(machine: Machine) -> bytes:
    """Added once `sendmsg` has carried the first filter's listener out to the parent.

    A file in flight on a socket takes up space where nobody can measure it.
    """
    sendmsg = machine.numbers(_syscalls.SPECIAL)["sendmsg"]
    refusal = _if_among((sendmsg,), _FAIL | errno.EPERM)
    return b"".join([_step(_LOAD, _NUMBER), *refusal, _end(_ALLOW)])


def _by_arguments() -> dict[str, Code]:
    return {
        "open": _opening(flags=1),
        "openat": _opening(flags=2),
        "mmap": _mapping(),
        "ioctl": _only(1, _IOCTLS, errno.ENOTTY),
        "fcntl": _only(1, _FCNTLS, errno.EPERM),
        "prctl": _only(0, _PRCTLS, errno.EINVAL),
        "prlimit64": _only(0, (0,), errno.EPERM),
        "socketpair": _pairing(),
        "sendmsg": [_end(_ALLOW)],
    }


def _opening(flags: int) -> Code:
    """Before Linux 6.2, Landlock lets a file be emptied by opening it without write access."""
    return [
        _argument(flags),
        _step(_AND, _O_ACCMODE | _O_TRUNC),
        *_if_among((_O_TRUNC, _O_ACCMODE, _O_ACCMODE | _O_TRUNC), _FAIL | errno.EACCES),
        _end(_ALLOW),
    ]


def _mapping() -> Code:
    """Shared memory can be held without being counted, so it comes one page at a time."""
    return [
        _argument(3),
        _step(_AND, _SHARED_ANONYMOUS),
        _step(_IF_EQUAL, _SHARED_ANONYMOUS, 0, 4),
        _argument(1, is_high_half=True),
        _step(_IF_ABOVE, 0, 3, 0),
        _argument(1),
        _step(_IF_ABOVE, _PAGE, 1, 0),
        _end(_ALLOW),
        _end(_FAIL | errno.ENOMEM),
    ]


def _pairing() -> Code:
    """asyncio needs a connected pair. A datagram pair could send to any address."""
    return [
        _argument(0),
        _step(_IF_EQUAL, _AF_UNIX, 0, 4),
        _argument(1),
        _step(_AND, 0xF),
        _step(_IF_EQUAL, _SOCK_STREAM, 0, 1),
        _end(_ALLOW),
        _end(_FAIL | errno.EPERM),
    ]


def _only(argument: int, values: tuple[int, ...], error: int) -> Code:
    return [_argument(argument), *_if_among(values, _ALLOW), _end(_FAIL | error)]


def _if_among(values: tuple[int, ...], verdict: int) -> Code:
    """Ends with the verdict if the loaded word is one of the values, and otherwise goes on."""
    last = len(values) - 1
    tests = [_step(_IF_EQUAL, value, last - i, int(i == last)) for i, value in enumerate(values)]
    return [*tests, _end(verdict)]


def _argument(index: int, *, is_high_half: bool = False) -> bytes:
    return _step(_LOAD, _ARGUMENTS + 8 * index + 4 * is_high_half)


def _end(verdict: int) -> bytes:
    return _step(_RETURN, verdict)


def _step(operation: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return struct.pack("<HBBI", operation, skip_if_true, skip_if_false, value)
