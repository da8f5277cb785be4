"""The state of an optimisation. It is plain data; whatever is large is worked out again from it."""

from typing import Any, TypedDict

from pydantic import BaseModel, Field

from citeweave.core.optima import Candidate
from citeweave.optimization.specification import Specification


class Draft(BaseModel):
    """One candidate, from its statement to its outcome."""

    specification: Specification | None = None
    program: str | None = None
    """The latest that was written."""
    objections: list[str] = Field(default_factory=list)
    """What code found wrong with `program`."""
    best: str | None = None
    """Of the programs that built, the one with the fewest faults."""
    faults: list[str] = Field(default_factory=list)
    """Those of `best`."""
    repairs: int = 0
    is_final: bool = False
    """Whether asking for another repair is useless."""
    was_unbounded: bool = False
    warnings: list[str] = Field(default_factory=list)
    outcome: Candidate | None = None


class OptimizeState(TypedDict, total=False):
    problem: str | None
    """The path of a problem in words, an instance folder, an MPS or LP file, or a saved model."""
    text: str | None
    """Or else the problem's words."""
    data: list[str]
    out: str | None
    candidates: int
    changes: dict[str, Any]
    solver: str | None
    time_limit: float

    token: str
    """Tells one run of the graph from another."""
    drafts: list[dict[str, Any]]
    spent: dict[str, int] | None

    answer: dict[str, Any]
