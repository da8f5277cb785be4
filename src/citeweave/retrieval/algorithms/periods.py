"""Comparing a score with those of its own time, as reference lists grow over the decades."""

import numpy as np
from numpy.typing import NDArray

YEARS_EITHER_SIDE = 2
MIN_PEERS = 10


class Periods:
    """Sorts a year's scores when they are first needed."""

    def __init__(self, scores: NDArray[np.float64], years: NDArray[np.int32]) -> None:
        self._scores, self._years = scores, years
        self._sorted: dict[int, NDArray[np.float64]] = {}

    def percentile(self, key: int) -> float | None:
        """The share of scored papers within two years that score lower, ties counting half."""
        year, score = int(self._years[key]), self._scores[key]
        if not year or np.isnan(score):
            return None
        period = range(year - YEARS_EITHER_SIDE, year + YEARS_EITHER_SIDE + 1)
        yearly = [self._of_year(near) for near in period]
        peers = sum(map(len, yearly))
        if peers < MIN_PEERS:
            return None
        lower = sum(scores.searchsorted(score, "left") for scores in yearly)
        no_higher = sum(scores.searchsorted(score, "right") for scores in yearly)
        return float(50 * (lower / peers + no_higher / peers))

    def _of_year(self, year: int) -> NDArray[np.float64]:
        if year not in self._sorted:
            scores = self._scores[self._years == year]
            self._sorted[year] = np.sort(scores[~np.isnan(scores)])
        return self._sorted[year]
