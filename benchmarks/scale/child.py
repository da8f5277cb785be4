"""Running a stage in a fresh process, and watching the memory of all that it starts."""

import json
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

Figures = dict[str, Any]

SAMPLE_SECONDS = 0.1
_ROOT = Path(__file__).parents[2]
_PROGRAM = "import sys; from benchmarks.scale import stages; stages.run(*sys.argv[1:])"


def in_child(stage: Callable[..., Figures], **arguments: object) -> Figures:
    """The stage's figures, with the peak resident bytes: all, and those not of mapped files."""
    peak = private = 0
    with TemporaryDirectory() as folder:
        file = Path(folder, "exchange.json")
        file.write_text(json.dumps(arguments))
        command = [sys.executable, "-c", _PROGRAM, stage.__name__, str(file)]
        with subprocess.Popen(command, cwd=_ROOT) as child:
            while child.returncode is None:
                resident, mapped = _memory(child.pid)
                peak, private = max(peak, resident), max(private, resident - mapped)
                with suppress(subprocess.TimeoutExpired):
                    child.wait(SAMPLE_SECONDS)
        if child.returncode:
            raise subprocess.CalledProcessError(child.returncode, stage.__name__)
        return {**json.loads(file.read_text()), "memory": peak, "private_memory": private}


def _memory(pid: int) -> tuple[int, int]:
    resident = mapped = 0
    with suppress(psutil.NoSuchProcess):
        root = psutil.Process(pid)
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                held = process.memory_info()
                resident += held.rss
                mapped += getattr(held, "shared", 0)
    return resident, mapped
