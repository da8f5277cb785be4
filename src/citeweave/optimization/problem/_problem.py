from dataclasses import dataclass, field
from typing import Any

from citeweave.core.tables import Table


@dataclass(frozen=True)
class Problem:
    name: str
    text: str
    sentences: list[str]
    """Numbered from 1: those of the text, then those of the tables' descriptions."""
    parameters: dict[str, Any] = field(default_factory=dict)
    """Plain JSON values that were given with it."""
    tables: dict[str, Table] = field(default_factory=dict)
    descriptions: dict[str, str] = field(default_factory=dict)
    """Of tables, by name."""
    warnings: list[str] = field(default_factory=list)
