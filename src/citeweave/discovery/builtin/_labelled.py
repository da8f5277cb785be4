"""Labelled examples, of which some are held out."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from citeweave.discovery._domain import Result

Array = NDArray[np.float64]
Labels = NDArray[np.int64]

TRAINING_ROWS = 600
HELD_OUT_ROWS = 500


@dataclass(frozen=True)
class Labelled:
    x: Array
    y: Labels
    held_x: Array
    held_y: Labels

    @property
    def classes(self) -> int:
        return int(max(self.y.max(), self.held_y.max())) + 1

    def disguised(self, rng: np.random.Generator) -> "Labelled":
        """With rows shuffled and classes renumbered, so that neither tells anything."""
        names = rng.permutation(self.classes)
        rows, held = rng.permutation(len(self.y)), rng.permutation(len(self.held_y))
        return Labelled(
            self.x[rows], names[self.y[rows]], self.held_x[held], names[self.held_y[held]]
        )


def drawn_from(x: Array, y: Labels, rng: np.random.Generator) -> Labelled:
    """A sample of a finite data set. The same third of each class is held out whatever the seed,
    so that no run is trained on what another is scored on."""
    order = np.random.RandomState(0).permutation(len(y))
    order = order[np.argsort(y[order], kind="stable")]
    held, rest = order[::3], np.delete(order, np.s_[::3])
    rows = rng.permutation(rest)[: min(TRAINING_ROWS, round(0.9 * len(rest)))]
    held = rng.permutation(held)[:HELD_OUT_ROWS]
    return Labelled(x[rows], y[rows], x[held], y[held])


def generated(x: Array, y: Labels) -> Labelled:
    return Labelled(x[HELD_OUT_ROWS:], y[HELD_OUT_ROWS:], x[:HELD_OUT_ROWS], y[:HELD_OUT_ROWS])


def accuracy_result(predicted: Labels, truth: Labels) -> Result:
    accuracy = float((predicted == truth).mean())
    commonest = float(np.bincount(truth).max() / len(truth))
    return Result(accuracy, (accuracy - commonest) / max(1 - commonest, 1 / len(truth)))
