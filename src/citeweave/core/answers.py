"""An answer, and the evidence behind each paper in it."""

from typing import Any, Literal, Self

from pydantic import BaseModel, Field

from citeweave.core.papers import Paper
from citeweave.core.questions import CitationIntent, Intent, Question, Stance
from citeweave.core.results import Result

# Chance alone can give a z-score above this.
CONVINCING_Z = -1


class Evidence(BaseModel):
    """One reason why a paper is listed."""

    kind: Literal["match", "counts", "pair", "sentence", "hop", "passage"]
    text: str
    """Plain text. For a `sentence` or `passage`, the paper's own words."""
    papers: list[str] = Field(default_factory=list)
    """The ids of the papers concerned. For a `sentence` or `hop`, the citing one comes first."""
    source: str | None = None
    """Where a `sentence` or `passage` stands."""
    marker: tuple[int, int] | None = None
    """Where in a `sentence` the paper is cited, as offsets."""
    paragraph: str | None = None
    """The whole paragraph around a `sentence` or `passage`."""
    page: int | None = None
    section: str | None = None
    """The headings above a `passage`, as in `Methods > Mice`, or `Abstract`."""
    cited: str | None = None
    """The title and year of the paper that a `sentence` cites."""
    stance: Stance | None = None
    confidence: float | None = None
    """The estimated chance that `stance` is right."""
    corrected: bool = False
    """Whether the user gave the stance, rather than the model."""
    intent: CitationIntent | None = None
    intent_confidence: float | None = None


class Disruption(BaseModel):
    """How later papers in the library cite a paper. The scores are None when `reason` says why."""

    ni: int
    """Cite it and none of its references."""
    nj: int
    """Cite it and at least one of its references."""
    nk: int
    """Come from a later year, and cite its references but not it."""
    scinet: float | None = None
    cd: float | None = None
    percentile: float | None = None
    """Among papers of its period; higher is more disruptive."""
    reason: str | None = None


class Novelty(BaseModel):
    z: float
    """The 10th percentile of its reference pairs' co-citation z-scores; lower is more novel."""
    pairs: int
    percentile: float | None = None
    """Among papers of its period; higher is more novel."""


class CoMention(BaseModel):
    citers: int
    paragraphs: int


class Hit(Paper):
    """A paper in an answer. A higher `score` ranks first, except along a lineage."""

    score: float | None = None
    evidence: list[Evidence] = Field(default_factory=list)
    citations: int = 0
    """How many papers in the library cite it."""
    disruption: Disruption | None = None
    novelty: Novelty | None = None
    co_mention: CoMention | None = None

    @classmethod
    def of(cls, paper: Paper, **findings: Any) -> Self:
        return cls(**dict(paper), **findings)


class Findings(BaseModel):
    """What retrieval found, before it is written up."""

    papers: list[Hit] = Field(default_factory=list)
    subjects: list[Paper] = Field(default_factory=list)
    """The papers that the question named."""
    candidates: list[Paper] = Field(default_factory=list)
    """What a name might have meant, when it did not pick out one paper."""
    total: int | None = None
    """How many papers qualified, where that is a definite number."""
    stance: Stance | None = None
    """The stance that the listed citers share, when they were chosen by it."""
    reason: str | None = None
    """Why `papers` is empty."""
    warnings: list[str] = Field(default_factory=list)


class Answer(Findings, Result):
    """In `answer`, [n] is the nth of `papers`. Brackets in a paper's words are escaped."""

    intent: Intent
    understood: Question
