"""Checking an installation. To add a check, write its function and list it in `_CHECKS`."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from citeweave.api.arguments import StrPath
from citeweave.api.health import _installation, _library, _models
from citeweave.api.health._setup import Findings, Setup, finding_of
from citeweave.core import settings
from citeweave.core.errors import CiteweaveError
from citeweave.core.health import Check, Health
from citeweave.core.progress import Progress, silent

if TYPE_CHECKING:
    from citeweave.api.base import ModelChoice

__all__ = ["diagnose"]

_CHECKS: dict[str, Callable[[Setup], Findings]] = {
    "version": _installation.version,
    "neo4j": _library.neo4j,
    "library": _library.contents,
    "storage": _library.storage,
    "encoder": _models.encoder,
    "model": _models.chat_model,
    "sentence check": _models.sentence_check,
    "sandbox": _installation.sandbox,
    "extras": _installation.extras,
    "tools": _installation.tools,
}


def diagnose(
    location: StrPath | None = None,
    *,
    encoder: str | None = None,
    model: "ModelChoice" = None,
    thorough: bool = False,
    progress: Progress = silent,
) -> Health:
    """Check what `citeweave.open` would use with the same arguments, and say how to mend it.

    It makes two small calls to the chat model, if there is one. A large database is read through
    for damage only if `thorough`.
    """
    location = settings.default_library() if location is None else os.fspath(location)
    setup = Setup(location, encoder or settings.encoder_name(), model, thorough)
    checks: list[Check] = []
    for done, (name, check) in enumerate(_CHECKS.items()):
        progress("Checking", done, len(_CHECKS))
        for finding in _findings(check, setup):
            fields = dict(zip(("status", "detail", "remedy"), finding, strict=False))
            checks.append(Check.model_validate({"name": name, **fields}))
    return Health(checks=checks)


def _findings(check: Callable[[Setup], Findings], setup: Setup) -> Findings:
    try:
        yield from check(setup)
    except CiteweaveError as error:
        yield finding_of(error)
    except Exception as error:  # A broken installation can raise anything, and is why we are here.
        yield "fail", f"{type(error).__name__}: {error}", "Reinstall Citeweave, or report this."
