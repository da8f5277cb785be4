"""Checks of the library, its server and its disk."""

import os
import shutil
from pathlib import Path

from citeweave.api.health._damage import database, saved_runs
from citeweave.api.health._setup import SAMPLE, Findings, Setup, finding_of
from citeweave.core import settings
from citeweave.core.errors import CiteweaveError
from citeweave.core.text import counted

_LEAST_FREE_BYTES = 10**9


def neo4j(setup: Setup) -> Findings:
    if not _is_on_neo4j(setup):
        yield "ok", "Not used, as the library is not at a bolt:// or neo4j:// URL."
    elif isinstance(setup.info, CiteweaveError):
        raise setup.info
    else:
        yield "ok", f"Connected to {setup.info.location}."


def contents(setup: Setup) -> Findings:
    info = setup.info
    if isinstance(info, CiteweaveError):
        yield (
            ("fail", "It cannot be read.", "Mend Neo4j first.")
            if _is_on_neo4j(setup)
            else finding_of(info)
        )
        return
    if not info.papers:
        yield (
            "warn",
            f"{info.location} has no papers yet.",
            "Run `citeweave add FILE` or `citeweave fetch TOPIC`, or try `--library sample`.",
        )
        return
    holds = f"{counted(info.papers, 'paper')} and {counted(info.citations, 'citation')}"
    yield "ok", f"{info.location} holds {holds}, in format {info.format_version}."
    if not info.citations:
        yield (
            "warn",
            "It has no citations, so only search works.",
            "Import files that include references, or run `citeweave fetch TOPIC`.",
        )
    if info.encoder != settings.NO_ENCODER and info.embedded < info.papers:
        yield (
            "warn",
            f"{info.embedded:,} of {counted(info.papers, 'paper')} can be found by meaning.",
            "Run `citeweave embed`.",
        )


def storage(setup: Setup) -> Findings:
    if setup.location == SAMPLE or "://" in setup.location:
        yield from _folder(settings.cache_folder(), "Set CITEWEAVE_CACHE to another folder.")
        yield from _folder(settings.data_folder(), "Set CITEWEAVE_DATA to another folder.")
        if not isinstance(setup.info, CiteweaveError):
            yield from saved_runs(setup.info.location)
        return
    folder = Path(setup.location).expanduser().absolute()
    yield from _folder(folder, "Change its permissions, or choose another library.")
    if not isinstance(setup.info, CiteweaveError):
        yield from database(folder, setup.is_thorough)
    yield from saved_runs(str(folder))


def _folder(folder: Path, remedy: str) -> Findings:
    """A folder that does not exist yet will be made in the nearest one that does."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        yield "fail", f"{nearest} is not a folder.", "Choose another place."
    elif not os.access(nearest, os.W_OK):
        yield "warn", f"{nearest} is read-only, so nothing can be added or saved.", remedy
    elif (free := shutil.disk_usage(nearest).free) < _LEAST_FREE_BYTES:
        yield "warn", f"Only {free / 1e6:,.0f} MB is free for {folder}.", "Free some disk space."
    else:
        yield "ok", f"{folder} is writable, with {free / 1e9:,.0f} GB free."


def _is_on_neo4j(setup: Setup) -> bool:
    return "://" in setup.location and setup.location.lower().startswith(("bolt", "neo4j"))
