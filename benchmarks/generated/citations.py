"""Citations grown year by year, by fitness, preferential attachment, ageing and copying."""

import numpy as np
from scipy.sparse import csr_array

from benchmarks.generated.chance import Numbers, zipf
from benchmarks.generated.subjects import Subjects

_MEDIAN_REFERENCES = 19.4
_WITHOUT_REFERENCES = 0.02
_IN_SUBTOPIC, _IN_TOPIC = 0.55, 0.3
_COPIED = 0.25
_OUTSIDE = 0.02
_FITNESS_SPREAD = 1.0
_ATTACHMENT = 0.67
_SAME_YEAR_WEIGHT = 0.4
_HALF_LIFE = 6


def grow(years: Numbers, subjects: Subjects, rng: np.random.Generator) -> csr_array:
    """`years` ascend. Works outside the field are numbered after the papers, and cite nothing."""
    papers = len(years)
    wanted = np.ceil(rng.lognormal(np.log(_MEDIAN_REFERENCES), 0.7, papers)).astype(np.int64)
    wanted = np.minimum(wanted, 600) * (rng.random(papers) >= _WITHOUT_REFERENCES)
    fitness = rng.lognormal(0, _FITNESS_SPREAD, papers)
    counts = np.zeros(papers)
    by_subtopic = np.argsort(subjects.first, kind="stable")
    cited = np.empty(wanted.sum(), np.int32)
    starts = np.zeros(papers + 1, np.int64)
    for year in np.unique(years):
        low, high = np.searchsorted(years, [year, year + 1])
        ages = year - years[:high]
        weights = fitness[:high] * (counts[:high] + 1) ** _ATTACHMENT * 0.5 ** (ages / _HALF_LIFE)
        weights[low:] *= _SAME_YEAR_WEIGHT
        citing = np.repeat(np.arange(low, high), wanted[low:high])
        chosen = _choose(citing, by_subtopic[by_subtopic < high], weights, subjects, rng)
        _copy(citing, chosen, low, starts, cited, rng)
        # Few papers come before the earliest, so more of what those cite lies outside.
        outside = rng.random(len(citing)) < max(_OUTSIDE, 0.6 ** (year - years[0] + 0.1))
        chosen[outside] = papers + zipf(rng.random(outside.sum()), papers // 4 + 50, flat=100)
        # Within a year the earlier paper is the one cited, as a rule.
        keep = (chosen < citing) | (chosen >= papers) | (rng.random(len(citing)) < 0.1)
        pairs = np.sort((citing << 32 | chosen)[keep & (chosen != citing)])
        pairs = pairs[np.diff(pairs, prepend=-1) > 0]
        lengths = np.bincount((pairs >> 32) - low, minlength=high - low)
        starts[low + 1 : high + 1] = starts[low] + np.cumsum(lengths)
        cited[starts[low] : starts[high]] = pairs & 0xFFFFFFFF
        counts += np.bincount(cited[starts[low] : starts[high]], minlength=papers)[:papers]
    return _without_uncited_outsiders(cited[: starts[-1]], starts)


def _choose(
    citing: Numbers,
    pool: Numbers,
    weights: np.ndarray,
    subjects: Subjects,
    rng: np.random.Generator,
) -> Numbers:
    """Draw by weight from the citer's subtopic, its topic or the whole pool."""
    totals = np.concatenate([[0], np.cumsum(weights[pool])])
    topic_of = subjects.topic_of
    edges = totals[np.searchsorted(subjects.first[pool], np.arange(len(topic_of) + 1))]
    topic_edges = edges[np.searchsorted(topic_of, np.arange(topic_of[-1] + 2))]
    leans = rng.random(len(citing)) < subjects.lean[citing]
    subtopic = np.where(leans, subjects.second[citing], subjects.first[citing])
    topic = topic_of[subtopic]
    reach = rng.random(len(citing))
    scopes = [reach < _IN_SUBTOPIC, reach < _IN_SUBTOPIC + _IN_TOPIC]
    lowest = np.select(scopes, [edges[subtopic], topic_edges[topic]], 0)
    highest = np.select(scopes, [edges[subtopic + 1], topic_edges[topic + 1]], totals[-1])
    points = lowest + rng.random(len(citing)) * (highest - lowest)
    chosen: Numbers = pool[np.minimum(np.searchsorted(totals, points, "right"), len(pool)) - 1]
    return chosen


def _copy(
    citing: Numbers,
    chosen: Numbers,
    finished: int,
    starts: Numbers,
    cited: np.ndarray,
    rng: np.random.Generator,
) -> None:
    """Replace some references with one taken from the list of the reference before."""
    copies = rng.random(len(citing)) < _COPIED
    at = 1 + np.flatnonzero(
        copies[1:] & ~copies[:-1] & (citing[1:] == citing[:-1]) & (chosen[:-1] < finished)
    )
    at = at[starts[chosen[at - 1] + 1] > starts[chosen[at - 1]]]
    chosen[at] = cited[rng.integers(starts[chosen[at - 1]], starts[chosen[at - 1] + 1])]


def _without_uncited_outsiders(cited: np.ndarray, starts: Numbers) -> csr_array:
    papers = len(starts) - 1
    outside = cited >= papers
    outsiders, numbers = np.unique(cited[outside], return_inverse=True)
    cited[outside] = papers + numbers
    size = papers + len(outsiders)
    starts = np.pad(starts, (0, len(outsiders)), "edge").astype(np.int32)
    return csr_array((np.ones(len(cited), np.int32), cited, starts), shape=(size, size))
