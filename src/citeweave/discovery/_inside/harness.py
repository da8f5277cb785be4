"""Loads a task's code as the package `task`, and answers calls to its `main.Program`."""

import json
import random
import sys
import traceback  # noqa: F401 (loaded once, for every job that fails)
from collections.abc import Iterator
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any

import numpy as np
import numpy.random
import numpy.typing

from .wire import packed, unpacked


def handle(request: dict[str, Any]) -> Iterator[Any]:
    package = Path("task")
    package.mkdir()
    for name, source in {"__init__": "", **request["sources"]}.items():
        (package / f"{name}.py").write_text(source, encoding="utf-8")
    invalidate_caches()
    # Code that ignores the generator it is given should still repeat itself.
    random.seed(request["seed"])
    np.random.seed(request["seed"] % 2**32)
    program = import_module("task.main").Program(np.random.default_rng(request["seed"]))
    for line in sys.stdin.buffer:
        method, arguments = json.loads(line)
        yield packed(getattr(program, method)(**unpacked(arguments)))
