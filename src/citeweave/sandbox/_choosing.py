"""Choosing the isolation by really trying each kind, once in a process."""

import os
import sys
import threading
from contextlib import closing

from citeweave.core.errors import InputError, SandboxError
from citeweave.sandbox._backends import BY_PLATFORM, UNISOLATED, Backend
from citeweave.sandbox._interpreter import Interpreter
from citeweave.sandbox._job import run_job
from citeweave.sandbox._limits import Limits
from citeweave.sandbox._workspace import Workspace

SETTING = "CITEWEAVE_SANDBOX"

# It passes only if a file beside the scratch folder is out of reach.
_TRIAL = """
try:
    open("../private").close()
except OSError:
    print("confined")
"""
_REMEDIES = {
    "linux": "Install bubblewrap and allow user namespaces, or use Linux 5.13+ with Landlock on",
}

_faults: dict[str, str | None] = {}
_trying = threading.Lock()


def choose(allow_unisolated: bool) -> Backend:
    if sys.platform == "win32":
        raise SandboxError(
            "Generated code cannot be isolated or limited on Windows. "
            "Run Citeweave in WSL 2 or a Linux container."
        )
    faults = []
    for backend in _candidates():
        with _trying:
            if backend.name not in _faults:
                _faults[backend.name] = _fault_of(backend)
        if _faults[backend.name] is None:
            return backend
        faults.append(f"{backend.name}: {_faults[backend.name]}")
    cause = f"Generated code cannot be isolated here ({'; '.join(faults) or sys.platform})."
    if _named():  # Another kind may work, so the setting must not lead to having none.
        raise SandboxError(f"{cause} Unset {SETTING} to try every kind.")
    if allow_unisolated:
        return UNISOLATED
    remedy = _REMEDIES.get(sys.platform, "Run Citeweave in a Linux container")
    raise SandboxError(
        f"{cause} {remedy}, or pass --allow-unisolated to let it use your files and network."
    )


def _named() -> str:
    return os.environ.get(SETTING, "").strip().lower()


def _candidates() -> tuple[Backend, ...]:
    available = BY_PLATFORM.get(sys.platform, ())
    if not _named():
        return available
    if named := tuple(backend for backend in available if backend.name == _named()):
        return named
    names = " or ".join(backend.name for backend in available) or "nothing"
    raise InputError(
        f"{SETTING} is {_named()!r}, but can only name {names} here. "
        "It never turns isolation off, so correct or unset it."
    )


def _fault_of(backend: Backend) -> str | None:
    with closing(Workspace({})) as workspace:
        (workspace.root / "private").touch()
        try:
            with closing(Interpreter(backend, workspace, None, None)) as interpreter:
                trial = run_job(interpreter, _TRIAL, b"", Limits(), None, must_finish=False)
        except SandboxError as error:
            cause = str(error).removeprefix("The sandbox could not start: ")
            return cause.removeprefix("OSError: ").rstrip(".")
    return None if trial.stdout == "confined\n" else trial.reason or "it hid nothing"
