"""The life of one forked child."""

import errno
import json
import os
import resource
import sys

from . import protocol, substitutes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, NoReturn

_OPEN_FILES = 256
_LONGEST_MESSAGE = 500
_KINDS = (resource.RLIMIT_CPU, resource.RLIMIT_DATA, resource.RLIMIT_AS, resource.RLIMIT_FSIZE)
_LIMIT_BY_ERRNO = {
    errno.ENOMEM: "memory_bytes",
    errno.EFBIG: "file_bytes",
    errno.EAGAIN: "processes",
}

# Made before any job, which may replace what is in `json`.
_encode = json.JSONEncoder(separators=(",", ":")).encode
_decode = json.JSONDecoder().decode


def enter(limits: tuple[int, ...], descriptors: tuple[int, ...]) -> None:
    for target, descriptor in enumerate(descriptors):
        os.dup2(descriptor, target)
    os.closerange(protocol.DESCRIPTORS, max(descriptors) + _OPEN_FILES)
    for kind, most in zip(_KINDS, limits, strict=True):
        _lower(kind, most)
    _lower(resource.RLIMIT_NOFILE, _OPEN_FILES)
    _lower(resource.RLIMIT_CORE, 0)
    substitutes.is_in_job = True


def run_script() -> None:
    """Returns into Python's own ending, which joins threads and flushes files."""
    me = os.getpid()
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    try:
        execute(_request(), "__main__")
    except SystemExit:
        raise
    except BaseException as error:
        _explain(error, is_job=os.getpid() == me)
        sys.exit(1)


def run_handler(handle: "Callable[[Any], Iterable[Any]]") -> "NoReturn":
    me = os.getpid()
    code = 1
    try:
        for value in handle(_request()):
            if os.getpid() != me:
                break
            _send(protocol.VALUE, value)
        else:
            os.write(protocol.CHANNEL, protocol.FINISHED)
        code = 0
    except SystemExit as error:
        code = error.code & 0xFF if isinstance(error.code, int) else int(error.code is not None)
    except BaseException as error:
        _explain(error, is_job=os.getpid() == me)
    finally:
        try:
            flush()
        finally:
            os._exit(code)


def execute(source: str, name: str) -> "dict[str, Any]":
    import linecache

    file = f"{name}.py"
    module = sys.modules[name] = type(sys)(name)
    module.__file__ = os.path.abspath(file)
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), vars(module))  # noqa: S102 (this is the sandbox)
    return vars(module)


def flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        if stream is not None and not getattr(stream, "closed", True):
            stream.flush()


def _lower(kind: int, most: int) -> None:
    try:
        resource.setrlimit(kind, (most, most))
    except (ValueError, OSError):
        # It is lower already, or this is macOS, where the parent's watch is the only memory limit.
        return


def _request() -> "Any":
    pieces = []
    while piece := os.read(protocol.CHANNEL, 2**16):
        pieces.append(piece)
    return _decode(b"".join(pieces).decode())


def _send(kind: bytes, value: object) -> None:
    line = kind + _encode(value).encode() + b"\n"
    while line:
        line = line[os.write(protocol.CHANNEL, line) :]


def _explain(error: BaseException, *, is_job: bool) -> None:
    """Tells the parent first, as there may be no memory left for a traceback."""
    if is_job:
        words = f"{type(error).__name__}: {str(error)[:_LONGEST_MESSAGE]}".removesuffix(": ")
        _send(protocol.FAILURE, [_limit_behind(error), words])
    import traceback

    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)


def _limit_behind(error: BaseException) -> str | None:
    if isinstance(error, MemoryError):
        return "memory_bytes"
    if isinstance(error, RuntimeError) and "can't start new thread" in str(error):
        return "threads"
    return _LIMIT_BY_ERRNO.get(error.errno or 0) if isinstance(error, OSError) else None
