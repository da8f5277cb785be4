"""A tiny domain for CITEWEAVE_DOMAINS: estimate a level from noisy readings. With edits to it."""

from citeweave.discovery import Dataset, Domain, Result

BASELINE = "def level(readings, rng):\n    return readings[0]\n"
GENERAL = "def level(readings, rng):\n    return readings.mean()\n"
OVERFIT = "def level(readings, rng):\n    return 1.0\n"
WORSE = "def level(readings, rng):\n    return readings[0] + 9\n"
BROKEN = "def level(readings, rng):\n    return reading.mean()\n"
CLEANING = "def clean(readings):\n    return readings\n"

_MAIN = """
from . import cleaning, estimate

class Program:
    def __init__(self, rng):
        self.rng = rng

    def guess(self, readings):
        return float(estimate.level(cleaning.clean(readings), self.rng))
"""


def reply(source, idea="An idea."):
    return f"{idea}\n\n```python\n{source}```"


def _around(level):
    def load(rng):
        readings = rng.normal(level, 0.05, 50)
        readings[0] = level + rng.uniform(0.45, 0.5)
        return level, readings

    return Dataset("generated readings", load)


def _evaluate(data, session, rng):
    miss = abs(session.call("guess", readings=data[1]) - data[0])
    return Result(metric=miss, skill=1 - miss)


DOMAIN = Domain(
    name="levels",
    goal="Estimate a level.",
    metric="miss",
    modules={"cleaning": CLEANING, "estimate": BASELINE},
    fixed={"main": _MAIN},
    datasets={"pond": _around(1), "secret_lake": _around(2), "secret_sea": _around(3)},
    evaluate=_evaluate,
)
