"""The result of optimising, and of describing a flat model."""

from typing import Literal

from pydantic import BaseModel, Field

from citeweave.core.markdown import notes
from citeweave.core.results import Result

DEFAULT_SECONDS = 300.0
MAX_CANDIDATES = 10

Sense = Literal["minimize", "maximize"]
SolveStatus = Literal["optimal", "feasible", "infeasible", "unbounded", "time_limit", "failed"]
"""`feasible` has a solution that is not proved best, and `time_limit` has none."""


class Finding(BaseModel):
    """Something that code noticed about a model. A `fault` is sent back for repair."""

    kind: Literal[
        "sense",
        "missing_family",
        "extra_family",
        "row_count",
        "variables",
        "unused_table",
        "unused_column",
        "unused_number",
        "loose_variable",
        "empty_family",
    ]
    severity: Literal["fault", "warning"]
    message: str
    """Plain text that names the thing and says what to do, for a person or a chat model."""


class Verification(BaseModel):
    """A solution held against its model, by arithmetic that no solver or program took part in."""

    passed: bool
    objective: float | None
    """Recomputed from the solution."""
    rows: int
    variables: int
    worst_row: float
    worst_bound: float
    worst_integrality: float
    tolerance: float
    failures: list[str] = Field(default_factory=list)
    """The first few, in plain text."""


class Condition(BaseModel):
    """One row or bound of a model."""

    kind: Literal["row", "bound"]
    name: str
    """As in `capacity[Leeds]`."""
    group: str
    """Its constraint family, or its group of variables."""
    formula: str
    """With its numbers, as in `ship[Leeds,York] + ship[Leeds,Hull] <= 40`."""
    meaning: str | None = None
    sentences: list[str] = Field(default_factory=list)
    """The user's own words that it comes from."""
    shadow_price: float | None = None
    """The change in the objective for each unit added to the limit."""


class Conflict(BaseModel):
    """Conditions that cannot all hold."""

    conditions: list[Condition]
    minimal: bool
    """Whether code showed that without any one of them, the rest can hold."""
    needs_integers: bool = False
    """Whether they could all hold if whole numbers were not required."""


class Candidate(BaseModel):
    """One of several programs written for the same problem."""

    number: int
    status: SolveStatus
    objective: float | None = None
    verified: bool = False
    repairs: int = 0
    faults: list[str] = Field(default_factory=list)
    """What was still wrong when repairs ended."""
    chosen: bool = False


class Optimum(Result):
    status: SolveStatus
    objective: float | None = None
    verified: bool = False
    """The solution satisfies the model. That does not prove that the model matches the words."""
    sense: Sense | None = None
    bound: float | None = None
    gap: float | None = None
    """Relative, between `objective` and `bound`."""
    solver: str | None = None
    verification: Verification | None = None
    solution: dict[str, float] = Field(default_factory=dict)
    """The first 1,000 variables that are not zero. The solution tables hold them all."""
    binding: list[Condition] = Field(default_factory=list)
    """The first 100 limits that are met exactly, the dearest first."""
    conflict: Conflict | None = None
    unbounded: dict[str, float] = Field(default_factory=dict)
    """The variables that can move without limit, each with its rate along that direction."""
    findings: list[Finding] = Field(default_factory=list)
    candidates: list[Candidate] = Field(default_factory=list)
    failure: Literal["reply", "execution", "solver", "check"] | None = None
    """What went wrong, when `status` is `failed`."""
    folder: str | None = None

    def to_markdown(self) -> str:
        told = {finding.message for finding in self.findings}  # The answer lists these itself.
        return "\n\n".join([self.answer, *notes([w for w in self.warnings if w not in told])])
