"""The state of a search, which is plain data."""

from typing import Any, Literal, TypedDict

from pydantic import BaseModel, Field

from citeweave.agents.arbiter import Opinion
from citeweave.coding.trees import ROOT, Tree
from citeweave.core.programs import Rival

Role = Literal["solver", "attacker", "arbiter"]
StepName = Literal[
    "enter", "select", "think", "write", "filter", "review", "arbitrate",
    "aim", "strategise", "probe", "compare", "back_up", "conclude",
]  # fmt: skip


class Attempt(BaseModel):
    """One rollout of the solver's."""

    node: int
    name: str | None = None
    """Of its program. None if the reply held none."""
    reward: float = 0.0
    """As it now stands in the tree."""


class Hearing(BaseModel):
    """One disagreement that was put to the arbiter."""

    input: str
    """As a literal."""
    rivals: list[Rival]
    entered: list[str] = Field(default_factory=list)
    """All the programs that there were at the time."""
    opinions: list[Opinion] = Field(default_factory=list)
    is_appeal: bool = False
    outcome: Literal["open", "labelled", "rejected", "undecided"] = "open"


class Search(BaseModel):
    solver: Tree = Field(default_factory=Tree)
    attacker: Tree = Field(default_factory=Tree)
    attempts: list[Attempt] = Field(default_factory=list)
    hearings: list[Hearing] = Field(default_factory=list)
    pool: list[str] = Field(default_factory=list)
    """Programs that pass the examples and every accepted test."""
    agreeing: int = 0
    """How many programs in a row have joined the pool with no disagreement found."""

    draft: str | None = None
    """A program that has been written and not yet run."""
    rollouts: int = 0
    """The attacker's, still due in this iteration."""
    strategy: int = ROOT
    probes: list[str] = Field(default_factory=list)
    """Inputs that have been written and not yet run."""

    calls: dict[Role, int] = Field(default_factory=dict)
    seconds: float = 0.0
    failure: str | None = None
    """Why the model was given up, in a run that can do without it."""


class CodeState(TypedDict, total=False):
    task: str | None
    """The path of the task."""
    text: str | None
    """Or else its words."""
    candidates: list[str]
    search: bool
    expect: list[str]
    out: str | None
    calls: int
    time_limit: float
    seed: int

    token: str
    """Tells one run of the graph from another."""
    statement: str
    """As it was when the run began."""
    progress: dict[str, Any]
    contest: dict[str, Any] | None
    next: StepName

    answer: dict[str, Any]
