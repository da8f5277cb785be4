"""Finding the task that was meant, with its modules as the user left them."""

import json
from contextlib import suppress
from pathlib import Path

from citeweave.core.errors import InputError
from citeweave.core.files.decoding import decode
from citeweave.core.tables import read_bytes
from citeweave.discovery import (
    TaskSpec,
    benchmark,
    edited_modules,
    read_task,
    sample_task,
    starting_modules,
)
from citeweave.workflows.discover._requests import TaskChoice

MANIFEST = "task.json"

_LARGEST_FILE = 2**20
_MOST_DRAWS = 1000


def module_file(name: str) -> str:
    return f"modules/{name}.py"


def open_task(choice: TaskChoice) -> tuple[TaskSpec, dict[str, str]]:
    if (choice.task is None) == (choice.seed is None and choice.domain is None):
        raise InputError(
            "Give the task once: as a folder from `citeweave discover new`, or as a seed or "
            "domain to draw it from."
        )
    task = choice.task or sample_task(choice.seed or 0, choice.domain)
    spec, modules = _read(task) if isinstance(task, Path) else (task, starting_modules(task))
    for file in choice.modules:
        if file.stem not in modules:
            raise InputError(
                f"{file.name} is not one of this task's editable modules. "
                f"Name it {' or '.join(f'{name}.py' for name in modules)}."
            )
        modules[file.stem] = decode(read_bytes(file, _LARGEST_FILE))[0].replace("\r\n", "\n")
    return spec, modules


def tuning_tasks(seed: int, count: int, domain: str | None) -> list[TaskSpec]:
    """All different, and none from the benchmark."""
    reserved, found = {spec.id for spec in benchmark()}, dict[str, TaskSpec]()
    for draw in range(_MOST_DRAWS):
        if (spec := sample_task(seed * _MOST_DRAWS + draw, domain)).id not in reserved:
            found.setdefault(spec.id, spec)
        if len(found) == count:
            return list(found.values())
    raise InputError(f"Only {len(found)} different tasks could be drawn. Ask for fewer in all.")


def _read(path: Path) -> tuple[TaskSpec, dict[str, str]]:
    if path.name == MANIFEST and not path.with_name("modules").exists():
        _refuse_own_data(path)
        spec = read_task(path.parent)
        return spec, starting_modules(spec)
    folder = path.parent if path.name == MANIFEST else path
    return read_task(folder), edited_modules(folder)


def _refuse_own_data(manifest: Path) -> None:
    """A manifest by itself may be an upload, which must not name this machine's files."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        if json.loads(read_bytes(manifest, _LARGEST_FILE))["task"]["data"]:
            raise InputError(
                "This task reads data files, so its manifest is not enough. Give its whole folder "
                "to `citeweave discover`."
            )
