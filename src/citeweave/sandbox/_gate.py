"""Answering the filter's questions: may this process fork, start a thread or send that signal?

RLIMIT_NPROC cannot do this. It counts all of a user's processes, and does not bind root.
"""

import errno
import struct

from citeweave.core.errors import SandboxError
from citeweave.sandbox import _backends, _syscalls
from citeweave.sandbox._limits import Limits
from citeweave.sandbox._processes import Family, own_numbers, thread_count

_RECEIVE, _SEND = 0xC0502100, 0xC0182101
# The id, the asking thread, the call's number, and the low half of its first argument.
_QUESTION = struct.Struct("<QI4xi12xi44x")
_ANSWER = struct.Struct("<QqiI")
_CONTINUE = 1
_CLONE_FILES, _CLONE_THREAD, _NEW_NAMESPACES = 0x400, 0x10000, 0x7E020000


class Gate:
    def __init__(self, listener: int, family: Family) -> None:
        self.listener = listener
        self._family = family
        self._names = {n: name for name, n in _backends.machine().numbers(_syscalls.ASKED).items()}

    def answer(self, limits: Limits | None, *, is_ending: bool = False) -> str | None:
        """Returns the limit that made it refuse, if one did. Warming up has no limits.

        A job that is being killed is refused everything, or it could outrun us by forking.
        """
        import fcntl  # Not on Windows, where this module must still import.

        question = bytearray(_QUESTION.size)
        try:
            fcntl.ioctl(self.listener, _RECEIVE, question)
        except OSError:  # The asker was interrupted or killed.
            return None
        key, asker, number, argument = _QUESTION.unpack(question)
        error, limit = 0, None
        if limits is not None and asker not in self._family.ours:
            call = self._names[number]
            error, limit = (errno.EPERM, None) if is_ending else self._judge(call, argument, limits)
        answer = _ANSWER.pack(key, 0, -error, 0 if error else _CONTINUE)
        try:
            fcntl.ioctl(self.listener, _SEND, answer)
        except OSError as refusal:
            # Linux 5.0 to 5.4 can ask but cannot be told to go on, so the asker would hang.
            if refusal.errno == errno.EINVAL:
                raise SandboxError("It needs Linux 5.5 or later.") from refusal
        return limit

    def _judge(self, call: str, argument: int, limits: Limits) -> tuple[int, str | None]:
        members = self._family.members()
        if call in ("kill", "tgkill"):
            return (0 if argument in own_numbers(members) else errno.EPERM), None
        flags = argument if call == "clone" else 0
        # A thread with descriptors of its own could hide deleted files from the meter.
        if flags & _NEW_NAMESPACES or (flags & _CLONE_THREAD and not flags & _CLONE_FILES):
            return errno.EPERM, None
        if flags & _CLONE_THREAD:
            is_full = thread_count(members) - len(members) + 1 >= limits.threads
            return (errno.EAGAIN, "threads") if is_full else (0, None)
        return (errno.EAGAIN, "processes") if len(members) >= limits.processes else (0, None)
