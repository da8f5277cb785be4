"""The scorer's line to the edited code: calls go in, and arrays that nobody trusts come out."""

import re
import threading
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citeweave.core.text import clean
from citeweave.discovery._domain import sources
from citeweave.discovery._inside.wire import packed, unpacked
from citeweave.sandbox import MIB, Dialogue, Limits, Replies, ResultError, Worker

_WALL_PER_CPU_SECOND = 6
_MOST_TRACEBACK_LINES = 14
_MOST_CHARACTERS = 2000
_SCIPY_PARTS = ("linalg", "ndimage", "optimize", "signal", "spatial", "special", "stats")


class ModuleError(Exception):
    """The edited code failed or broke a rule. The message is written for whoever repairs it."""


def harness_for(modules: Mapping[str, str]) -> str:
    """SciPy is loaded beforehand where it is wanted, so that no run pays for importing it."""
    wire, harness = sources(Path(__file__).parent / "_inside", "wire", "harness").values()
    wanted = "".join(source for source in modules.values() if "scipy" in source)
    imports = "".join(f"import scipy.{part}\n" for part in _SCIPY_PARTS if part in wanted)
    return wire + harness.replace("from .wire import packed, unpacked\n", imports)


class Session:
    """One run of a task's program. It starts at the first call."""

    def __init__(
        self,
        worker: Worker,
        modules: Mapping[str, str],
        seed: int,
        seconds: float,
        stop: threading.Event | None,
    ) -> None:
        self.cpu_seconds = 0.0
        self.printed = ""
        self._worker, self._modules, self._stop = worker, dict(modules), stop
        self._seed, self._seconds = seed, seconds
        self._held = ExitStack()
        self._dialogue: Dialogue | None = None

    def call(self, method: str, /, **arguments: Any) -> Any:
        """What that method of `Program` returns. Pass it through `checked` before using it."""
        dialogue = self._dialogue or self._start()
        try:
            answer = dialogue.ask([method, packed(arguments)])
        except ResultError as error:
            self.forget()
            raise ModuleError(f"The program gave no usable answer to `{method}`.") from error
        try:
            return unpacked(answer)
        except (ValueError, TypeError, OverflowError) as error:
            raise ModuleError(f"The answer to `{method}` was garbled.") from error

    def forget(self) -> None:
        """Ends the process and deletes its files. The next call starts a new `Program`."""
        if self._dialogue is None:
            return
        with self._held:
            dialogue, self._dialogue = self._dialogue, None
            ending = dialogue.finish()
        self.cpu_seconds += ending.cpu_seconds
        self.printed = _tail(self.printed + ending.stdout)
        if ending.status == "cpu" or self.cpu_seconds >= self._seconds:
            raise ModuleError(f"The program used more than {self._seconds:g} s of processor time.")
        if ending.status != "ok":
            raise ModuleError(_explained(ending))

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        with self._held:
            if error is None:
                self.forget()
            elif isinstance(error, ModuleError):
                with suppress(ModuleError):  # What it printed may help with the repair.
                    self.forget()

    def _start(self) -> Dialogue:
        limits = Limits(
            cpu_seconds=self._seconds - self.cpu_seconds,
            wall_seconds=_WALL_PER_CPU_SECOND * self._seconds,
            output_bytes=32 * MIB,
        )
        self._seed += 1
        request = {"sources": self._modules, "seed": self._seed}
        conversing = self._worker.converse(request, limits=limits, stop=self._stop)
        self._dialogue = self._held.enter_context(conversing)
        return self._dialogue


def checked(
    value: object, what: str, shape: tuple[int | None, ...], *, below: int | None = None
) -> NDArray[Any]:
    """An answer as finite numbers of that shape, in which None is any length.

    With `below`, they must be whole numbers from 0 to just below it.
    """
    wanted = str(shape).replace("None", "any")
    try:
        array = np.asarray(value)
    except ValueError:
        array = np.asarray(None)
    if array.dtype.kind not in "biuf":
        raise ModuleError(f"{what} must be an array of numbers of shape {wanted}.")
    if array.ndim != len(shape) or any(
        size not in (None, given) for size, given in zip(shape, array.shape, strict=True)
    ):
        raise ModuleError(f"{what} must have shape {wanted}, not {array.shape}.")
    if not np.isfinite(array).all():
        raise ModuleError(f"{what} must be finite, but NaN or infinity was found.")
    if below is None:
        return array.astype(float)
    if ((array < 0) | (array >= below) | (array % 1 != 0)).any():
        raise ModuleError(f"{what} must be whole numbers from 0 to {below - 1}.")
    return array.astype(int)


def _explained(ending: Replies) -> str:
    """The reason, and the frames of the traceback that lie in the task's own files."""
    frames = re.findall(
        r'File "[^"\n]*/task/(\w+\.py)"(.*\n(?:    .*\n)?)', ending.stderr[-20_000:]
    )
    lines = "".join(f"  {name}{rest}" for name, rest in frames).splitlines()
    return _tail("\n".join([ending.reason, *lines[-_MOST_TRACEBACK_LINES:]]))


def _tail(text: str) -> str:
    lines = text[-_MOST_CHARACTERS:].split("\n")
    return "\n".join(" " * (len(line) - len(line.lstrip(" "))) + clean(line) for line in lines)
