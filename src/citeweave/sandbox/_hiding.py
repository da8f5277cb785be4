"""Closing some of the folders that a program could otherwise read."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from citeweave.sandbox import _installation
from citeweave.sandbox._backends import BUBBLEWRAP, SEATBELT, Backend, quoted


def hiding(backend: Backend, parts: Iterable[str]) -> Backend:
    hidden = tuple(sorted({copy for part in parts for copy in _copies_of(part)}))

    def wrapper(readable: Sequence[Path], scratch: Path) -> list[str]:
        *command, last = backend.wrapper(readable, scratch)
        if backend.name == SEATBELT.name:
            rules = (f"(deny file-read* (subpath {quoted(path)}))" for path in hidden)
            return [*command, "\n".join([last, *rules])]
        for path in hidden:
            if any(path.is_relative_to(shown.resolve()) for shown in readable):
                command += ["--tmpfs", str(path), "--remount-ro", str(path)]
        return [*command, last]

    is_wrapped = backend.name in (BUBBLEWRAP.name, SEATBELT.name)
    return replace(
        backend,
        hidden=(*backend.hidden, *hidden),
        wrapper=wrapper if is_wrapped else backend.wrapper,
    )


def _copies_of(part: str) -> list[Path]:
    """The standard library's folder may hold the packages of the environment beneath this one."""
    roots = [Path(folder) for folder in _installation.import_path()]
    places = [place / part for root in roots for place in (root, root / "site-packages")]
    return [place.resolve() for place in places if place.is_dir()]
