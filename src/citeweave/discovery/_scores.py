"""The scores of one attempt, and how two attempts compare."""

import math
from statistics import fmean, variance

from pydantic import BaseModel, ConfigDict

from citeweave.core.errors import InputError
from citeweave.discovery._spec import Phase

WORST, BEST = -1.0, 1.0
_CONFIDENCE = 0.95


class Run(BaseModel):
    model_config = ConfigDict(frozen=True)

    dataset: str
    seed: int
    score: float
    """From -1 to 1. For performance, 0 is a trivial method and 1 a perfect one."""
    metric: float
    """In the domain's own unit."""
    cpu_seconds: float


class Scores(BaseModel):
    model_config = ConfigDict(frozen=True)

    phase: Phase
    runs: tuple[Run, ...] = ()
    """Empty if there is an error: code that fails on any run has no score."""
    error: str | None = None
    printed: str = ""
    """The end of what the code printed in one run of meta-train. It plays no part in the score."""

    @property
    def by_dataset(self) -> dict[str, dict[int, float]]:
        """Scores by data set and seed."""
        found: dict[str, dict[int, float]] = {}
        for run in self.runs:
            found.setdefault(run.dataset, {})[run.seed] = run.score
        return found

    @property
    def mean(self) -> float:
        """The worst possible if there is an error."""
        return fmean(run.score for run in self.runs) if self.runs else WORST


class Gain(BaseModel):
    """A mean difference in score, with a 95% interval for it on these data sets."""

    model_config = ConfigDict(frozen=True)

    mean: float
    low: float
    high: float
    by_dataset: dict[str, float]


def compare(scores: Scores, baseline: Scores) -> Gain:
    """Pairs the runs by data set and seed. A failed attempt counts as the worst score throughout.

    The interval is Welch's, with each data set as a stratum. One seed gives the widest there is.
    """
    if baseline.error:
        raise InputError(f"The baseline has no score to compare with. {baseline.error}")
    theirs = baseline.by_dataset
    ours = scores.by_dataset or {name: dict.fromkeys(theirs[name], WORST) for name in theirs}
    if {name: set(ours[name]) for name in ours} != {name: set(theirs[name]) for name in theirs}:
        raise InputError("These scores differ in data sets or seeds. Score both the same way.")
    gains = {name: [ours[name][seed] - theirs[name][seed] for seed in ours[name]] for name in ours}
    by_dataset = {name: fmean(each) for name, each in gains.items()}
    mean, margin = fmean(by_dataset.values()), _margin(list(gains.values()))
    return Gain(
        mean=mean,
        low=max(mean - margin, WORST - BEST),
        high=min(mean + margin, BEST - WORST),
        by_dataset=by_dataset,
    )


def _margin(strata: list[list[float]]) -> float:
    from scipy.special import stdtrit

    seeds = len(strata[0])
    if seeds < 2:
        return math.inf
    parts = [variance(gains) / seeds for gains in strata]
    if not (total := sum(parts)):
        return 0.0
    freedom = (seeds - 1) / sum((part / total) ** 2 for part in parts)
    return float(stdtrit(freedom, (1 + _CONFIDENCE) / 2)) * math.sqrt(total) / len(strata)
