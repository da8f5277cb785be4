"""Running loops over arrays as machine code, or as plain Python when that is over sooner.

A kernel is written once, for both. It allocates nothing, which keeps compiling it short.
"""

import contextlib
import threading
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

# Python takes about as long over these as it does to import Numba and load a cached kernel.
MOST_UNCOMPILED_STEPS = 500_000

_unregistered: list[Callable[..., Any]] = []
_compiled: dict[tuple[Any, ...], Callable[..., None]] = {}
_compiling = threading.Lock()


def subroutine(function: Function) -> Function:
    """Lets kernels call it. Keep it in their file, whose changes are what Numba's cache notices."""
    _unregistered.append(function)
    return function


def run(kernel: Callable[..., None], steps: float, *arguments: Any) -> None:
    """Call a kernel that will take about so many steps. Compiled, it releases the GIL."""
    if steps > MOST_UNCOMPILED_STEPS or any(key[0] is kernel for key in list(_compiled)):
        _machine_code(kernel, arguments)(*arguments)
    else:
        with np.errstate(over="ignore"):  # Integers wrap around, as they do when compiled.
            kernel(*arguments)


def _machine_code(kernel: Callable[..., None], arguments: tuple[Any, ...]) -> Callable[..., None]:
    import numba
    from numba.extending import register_jitable

    types = tuple(map(numba.typeof, arguments))
    with _compiling:
        while _unregistered:
            register_jitable(error_model="numpy")(_unregistered.pop())
        if (kernel, types) not in _compiled:
            _compiled[kernel, types] = _compile(kernel, types)
        return _compiled[kernel, types]


def _compile(kernel: Callable[..., None], types: tuple[Any, ...]) -> Any:
    import numba

    options = {"nogil": True, "error_model": "numpy"}
    try:
        return numba.njit([types], cache=True, **options)(kernel)
    except Exception:  # The cache is read-only, full or damaged. A fault of ours recurs below.
        with contextlib.suppress(Exception):
            numba.njit(cache=True)(kernel).recompile()  # Empties it, for the next process.
        return numba.njit([types], **options)(kernel)
