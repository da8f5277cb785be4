"""Checking what a caller passes in, with errors that say what is allowed."""

import os
from collections.abc import Iterable
from pathlib import Path

from citeweave.core.errors import InputError
from citeweave.tools.literature import FilterArguments as FilterArguments
from citeweave.tools.literature import checked_filters as checked_filters

StrPath = str | os.PathLike[str]


def listed_paths(paths: Iterable[StrPath | Iterable[StrPath]]) -> list[Path]:
    groups = ([path] if isinstance(path, str | os.PathLike) else path for path in paths)
    try:
        return [Path(path).expanduser() for group in groups for path in group]
    except (TypeError, RuntimeError) as error:  # RuntimeError: ~ before an unknown user.
        raise InputError(f"That is not a usable path ({error}). Give text or a Path.") from None


def check_choice(what: str, value: object, choices: Iterable[object]) -> None:
    if isinstance(value, float) or value not in choices:
        listed = ", ".join(str(choice) for choice in choices if choice is not None)
        raise InputError(f"The {what} cannot be {value!r}. Choose one of: {listed}.")
