"""Random draws that depend on a paper's number alone, so that any paper can be made by itself."""

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
Shares = NDArray[np.float64]


def uniform(numbers: Numbers, columns: int, seed: int, purpose: int) -> Shares:
    """A row of values in [0, 1) for each number, by the SplitMix64 hash."""
    state = (numbers[:, None] << 8 | np.arange(columns) | purpose << 36).astype(np.uint64)
    state = (state + np.uint64((seed % 2**20) << 44 | 1 << 43)) * np.uint64(0x9E3779B97F4A7C15)
    state = (state ^ state >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ state >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return (state >> np.uint64(11)) / 2**53


def zipf(draws: Shares, size: int | Numbers, flat: float = 1) -> Numbers:
    """Ranks below `size`, each as likely as 1 / (rank + flat)."""
    return (flat * ((size + flat) / flat) ** draws - flat).astype(np.int64)
