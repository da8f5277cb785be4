"""Holding one run to its limits, and wording its failure."""

import errno
import json
import signal
from typing import Any

Reply = list[Any]

LOADED = "loaded"
SOURCE_FILE = "candidate.py"
SECONDS_TO_LOAD = 3.0
SECONDS_TO_RETIRE = 1.0
MOST_OUTPUT = 8 * 2**20
TOO_MUCH_OUTPUT = ["limit", f"Its output is larger than {MOST_OUTPUT // 2**20} MiB"]
_LONGEST_MESSAGE = 200
_LONGEST_NOTE = 4000


def wall_seconds(seconds: float) -> float:
    """Catches a program that sleeps, but not one that has to share a busy machine."""
    return 4 * seconds + 2


def allow(seconds: float) -> None:
    """The timers kill the process. An exception could be caught, and never interrupts C code."""
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.setitimer(signal.ITIMER_REAL, seconds and wall_seconds(seconds))


def failure(error: BaseException) -> Reply:
    if isinstance(error, MemoryError):
        return ["limit", "It ran out of memory"]
    if isinstance(error, OSError) and error.errno == errno.EFBIG:
        return TOO_MUCH_OUTPUT
    line, message = None, str(error)
    frames = error.__traceback__
    while frames:
        if frames.tb_frame.f_code.co_filename == SOURCE_FILE:
            line = frames.tb_lineno
        frames = frames.tb_next
    if isinstance(error, SyntaxError) and error.filename == SOURCE_FILE:
        line, message = error.lineno, error.msg
    words = f"{type(error).__name__}: {' '.join(message[:_LONGEST_MESSAGE].split())}"
    return ["error", words.removesuffix(": ") + (f" (line {line})" if line else "")]


def conclude(code: int, output: bytes, notes: bytes) -> Reply:
    """From how a whole program ended, what it printed, and its notes of uncaught exceptions."""
    if -code in (signal.SIGPROF, signal.SIGALRM):
        return ["timeout"]
    if len(output) > MOST_OUTPUT:
        return TOO_MUCH_OUTPUT
    if notes:
        try:
            return list(json.loads(notes.partition(b"\n")[0][:_LONGEST_NOTE]))
        except (ValueError, TypeError, RecursionError):
            return ["error", "It garbled its reply"]
    if code < 0:
        return ["error", f"It was ended by signal {-code} ({signal.strsignal(-code)})"]
    if code:
        return ["error", f"It exited with code {code}"]
    return ["ok", output.decode(errors="replace")]
