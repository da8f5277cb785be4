"""Values from a Hypothesis strategy, outside any test.

`@given` would reseed the global generator, write under .hypothesis/ and mix in constants from
whichever modules happen to be loaded. Drawing directly depends on nothing but the seed.
"""

from random import Random
from typing import Any, TypeVar

from hypothesis.control import BuildContext
from hypothesis.errors import StopTest, UnsatisfiedAssumption
from hypothesis.internal.conjecture.data import ConjectureData
from hypothesis.internal.conjecture.providers import HypothesisProvider
from hypothesis.strategies import SearchStrategy

T = TypeVar("T")


class _WithoutConstants(HypothesisProvider):
    def _maybe_draw_constant(self, *args: Any, **kwargs: Any) -> None:
        return None


def draw(strategy: SearchStrategy[T], count: int, rng: Random) -> list[T]:
    values = []
    for _ in range(count):
        data = ConjectureData(random=rng, provider=_WithoutConstants)
        try:
            with BuildContext(data, wrapped_test=draw):
                values.append(data.draw(strategy))
        except (StopTest, UnsatisfiedAssumption):
            continue
    return values
