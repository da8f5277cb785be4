"""Reads "set budget to 500" as a change to a saved model's numbers, with no language model."""

from citeweave.agents.amender._matching import UnclearError, amendment
from citeweave.agents.amender._quantities import Quantity, quantities_of
from citeweave.agents.amender._wishes import Wish, wishes_in

__all__ = [
    "Quantity",
    "UnclearError",
    "Wish",
    "amendment",
    "quantities_of",
    "wishes_in",
]
