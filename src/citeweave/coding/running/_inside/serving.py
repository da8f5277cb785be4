"""One job: a candidate and a batch of inputs."""

import importlib
import os
import re
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from citeweave.coding.running._inside import guarding
from citeweave.coding.running._inside.functions import Function
from citeweave.coding.running._inside.programs import Program

_USUAL_MODULES = """
    array bisect collections copy datetime functools hashlib heapq io itertools math operator
    statistics string typing
"""
_SLOW_IMPORT = re.compile(r"\b(?:import|from) +((?:numpy|scipy|pandas|sympy|networkx)[\w.]*)")
_clock, _list, _count_threads = time.monotonic, os.listdir, threading.active_count

for _name in _USUAL_MODULES.split():
    importlib.import_module(_name)
warnings.simplefilter("ignore")


def handle(request: dict[str, Any]) -> Iterator[Any]:
    """Says whether the source loaded, and then replies to as many inputs as it cleanly can."""
    streams = _silence()
    guarding.allow(request["seconds"] + guarding.SECONDS_TO_LOAD)
    try:
        for name in _SLOW_IMPORT.findall(request["source"]):  # These are not an input's time.
            with suppress(ImportError):
                importlib.import_module(name)
        candidate = Program(request) if request["kind"] == "stdin" else Function(request)
    except BaseException as error:
        yield guarding.failure(error)
        return
    yield guarding.LOADED
    if isinstance(candidate, Program) and len(request["inputs"]) == 1:
        candidate.become(request["inputs"][0], *streams)  # This saves a fork.
    retirement = _clock() + guarding.SECONDS_TO_RETIRE
    for input in request["inputs"]:
        reply = candidate.run(input)
        guarding.allow(0)
        yield reply
        is_spent = _clock() > retirement or candidate.output_bytes > guarding.MOST_OUTPUT
        if is_spent or reply[0] in ("timeout", "limit") or _count_threads() > 1 or _list():
            return


def _silence() -> tuple[int, int]:
    """Returns copies of the job's own standard output and error."""
    streams = os.dup(1), os.dup(2)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    os.close(nowhere)
    return streams
