"""Generated series, which imitate the course of five gases. None is a measurement."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from citeweave.discovery.builtin._labelled import Array

HORIZON = 5


class Series(NamedTuple):
    years: Array
    values: Array
    held_years: Array
    held_values: Array


@dataclass(frozen=True)
class Gas:
    first: float
    years: int
    readings_a_year: int
    growth: tuple[float, ...]
    """Per year, at evenly spaced moments from the first reading to the last."""
    wander: float
    """The deviation of each year's growth from that."""
    seasons: tuple[float, ...]
    """The amplitude of each harmonic of the year."""
    noise: float
    spikes: float = 0
    """The share of readings that are taken in polluted air."""

    def __call__(self, rng: np.random.Generator) -> Series:
        times = np.arange(self.years * self.readings_a_year) / self.readings_a_year
        knots = np.array(self.growth) * rng.uniform(0.85, 1.15, len(self.growth))
        growth = np.interp(times, np.linspace(0, self.years, len(knots)), knots)
        growth += rng.normal(0, self.wander, self.years)[times.astype(int)]
        values = self.first + np.cumsum(growth) / self.readings_a_year
        for harmonic, amplitude in enumerate(self.seasons, 1):
            values += amplitude * np.sin(2 * np.pi * (harmonic * times + rng.random()))
        values += rng.normal(0, self.noise, len(times))
        is_past = times < self.years - HORIZON
        is_spike = is_past & (rng.random(len(times)) < self.spikes)
        values += is_spike * rng.exponential(20 * self.noise, len(times))
        years, is_kept = 2025 - self.years + times, is_past & (rng.random(len(times)) < 0.9)
        return Series(years[is_kept], values[is_kept], years[~is_past], values[~is_past])


CO2 = Gas(315, 60, 52, (0.8, 1.4, 1.9, 2.6), wander=0.4, seasons=(3, 0.8), noise=0.35)
SF6 = Gas(3.5, 28, 12, (0.18, 0.26, 0.4), wander=0.01, seasons=(), noise=0.01)
CH4 = Gas(1630, 40, 12, (13, 7, 2, 7, 9), wander=3, seasons=(6, 3.5), noise=1.5)
CFC11 = Gas(150, 36, 12, (11, 5, -1.5, -2, -2, -2), wander=0.3, seasons=(0.4,), noise=0.3)
N2O = Gas(315, 20, 24, (0.8, 0.9, 1), wander=0.12, seasons=(0.3,), noise=0.15, spikes=0.08)
