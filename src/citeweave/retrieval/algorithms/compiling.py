"""Running loops over arrays as machine code, or as plain Python when that is over sooner.

A kernel is written once, for both. It allocates nothing, which keeps compiling it short.
"""

import contextlib
import threading
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

Kernel = Callable[..., None]
Function = TypeVar("Function", bound=Callable[..., Any])

# Python takes about as long over these as it does to import Numba and load a cached kernel.
MOST_UNCOMPILED_STEPS = 500_000

_OPTIONS = {"error_model": "numpy"}

_unregistered: list[Callable[..., Any]] = []
_compiled: dict[Kernel, Kernel] = {}
_compiling = threading.Lock()


def subroutine(function: Function) -> Function:
    """Lets kernels call it. Keep it in their file, whose changes are what Numba's cache notices."""
    _unregistered.append(function)
    return function


def run(kernel: Kernel, steps: float, *arguments: Any) -> None:
    """Call a kernel that will take about so many steps. Compiled, it releases the GIL."""
    if kernel not in _compiled and steps <= MOST_UNCOMPILED_STEPS:
        with np.errstate(over="ignore"):  # Integers wrap around, as they do when compiled.
            kernel(*arguments)
        return
    with _compiling:
        if kernel not in _compiled:
            _compiled[kernel] = _compile(kernel, arguments)
    _compiled[kernel](*arguments)


def _compile(kernel: Kernel, arguments: tuple[Any, ...]) -> Any:
    import numba
    from numba.extending import register_jitable

    while _unregistered:
        register_jitable(**_OPTIONS)(_unregistered.pop())
    try:
        cached = numba.njit(cache=True, nogil=True, **_OPTIONS)(kernel)
        cached.compile(tuple(map(numba.typeof, arguments)))
    except Exception:  # The cache is read-only, full or damaged. A fault of ours will recur.
        with contextlib.suppress(Exception):
            numba.njit(cache=True)(kernel).recompile()  # Empties it, for the next process.
        return numba.njit(nogil=True, **_OPTIONS)(kernel)
    return cached
