"""Giving up rights for good, on Linux."""

import ctypes
import os
import struct

_PR_SET_SECCOMP, _PR_SET_CHILD_SUBREAPER, _PR_SET_NO_NEW_PRIVS = 22, 36, 38
_SET_MODE_FILTER, _MODE_FILTER, _NEW_LISTENER, _WAIT_KILLABLE = 1, 2, 8, 32
_CAPABILITY_VERSION, _CAP_DAC_READ_SEARCH = 0x20080522, 1 << 2

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_FOLDER, _TRUNCATE = 1, 2, 4, 8, 1 << 14
_FILE_RIGHTS = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
# How many rights over files each version of Landlock knows. Later ones know at least 16.
_RIGHTS_KNOWN = {1: 13, 2: 14, 3: 15, 4: 15}

_libc = ctypes.CDLL(None, use_errno=True)


def adopt_orphans() -> None:
    """Then having no children proves that nothing of a job is left."""
    _call("prctl", _PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def drop_privileges(calls: dict[str, int]) -> None:
    """Root keeps only the right to read files of other owners, among those that it is shown."""
    _call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    header = struct.pack("Ii", _CAPABILITY_VERSION, 0)
    held = ctypes.create_string_buffer(24)
    _call("syscall", calls["capget"], header, held)
    kept = struct.unpack("6I", held.raw)[0] & _CAP_DAC_READ_SEARCH
    _call("syscall", calls["capset"], header, struct.pack("6I", kept, kept, 0, 0, 0, 0))


def restrict_paths(readable: list[str], writable: list[str], hidden: list[str]) -> None:
    version = _call("syscall", _CREATE_RULESET, 0, 0, 1, what="Landlock")
    everything = (1 << _RIGHTS_KNOWN.get(version, 16)) - 1
    ruleset = _call("syscall", _CREATE_RULESET, struct.pack("Q", everything), 8, 0)
    whole, listed = _around(readable, hidden)
    reading = _EXECUTE | _READ_FILE | _READ_FOLDER
    for paths, rights in ((whole, reading), (listed, _READ_FOLDER), (writable, everything)):
        for path in paths:
            granted = rights if os.path.isdir(path) else rights & _FILE_RIGHTS
            place = os.open(path, os.O_PATH)
            _call("syscall", _ADD_RULE, ruleset, 1, struct.pack("=Qi", granted, place), 0)
            os.close(place)
    _call("syscall", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _around(readable: list[str], hidden: list[str]) -> tuple[list[str], list[str]]:
    """Landlock only grants. So a folder with something hidden in it may merely be listed, and
    the rest of what it holds is granted piece by piece."""
    if not hidden:
        return readable, []
    whole, listed = [], []
    waiting = [os.path.realpath(path) for path in readable]
    while waiting:
        path = waiting.pop()
        if any(f"{path}/".startswith(f"{each}/") for each in hidden):
            continue
        if any(each.startswith(f"{path}/") for each in hidden):
            listed.append(path)
            waiting += [entry.path for entry in os.scandir(path) if not entry.is_symlink()]
        else:
            whole.append(path)
    return whole, listed


def filter_calls(code: bytes, calls: dict[str, int]) -> int:
    """Returns the descriptor on which the filter's questions arrive."""
    start = ("syscall", calls["seccomp"], _SET_MODE_FILTER)
    try:
        return _call(*start, _NEW_LISTENER | _WAIT_KILLABLE, _program(code))
    except OSError:  # Before Linux 5.19.
        return _call(*start, _NEW_LISTENER, _program(code), what="seccomp")


def add_filter(code: bytes) -> None:
    _call("prctl", _PR_SET_SECCOMP, _MODE_FILTER, _program(code), 0, 0)


def _program(code: bytes) -> bytes:
    return struct.pack("HP", len(code) // 8, ctypes.cast(code, ctypes.c_void_p).value)  # type: ignore[arg-type]


def _call(function: str, *arguments: object, what: str = "A system call") -> int:
    words = (ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)
    result: int = getattr(_libc, function)(*words)
    if result < 0:
        raise OSError(f"{what} is not available: {os.strerror(ctypes.get_errno())}")
    return result
