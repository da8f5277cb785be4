"""The sources of the built-in programs."""

import re
from pathlib import Path

from citeweave.discovery._domain import sources

_COMMON = Path(__file__).parent / "common"
_COMMON_IMPORT = re.compile(r"from citeweave\.discovery\.builtin\.common (import .*\n)\n")


def program_of(domain_file: str, *names: str) -> dict[str, str]:
    """Each from the domain's `code/`, or else from `common/`. In a task, they are one package."""
    own = Path(domain_file).parent / "code"
    found: dict[str, str] = {}
    for name in names:
        found |= sources(own if (own / f"{name}.py").exists() else _COMMON, name)
    return {name: _COMMON_IMPORT.sub(r"from . \1", source) for name, source in found.items()}
