"""Learns one stage. Each runs in a new process, which is given only what the last returned."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from citeweave.discovery.builtin.common import loss, network, optimiser

from . import memory, regulariser, replay

Array = NDArray[np.float64]
Labels = NDArray[np.int64]

EPOCHS = 10
BATCH = 16


class Program:
    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng

    def learn(
        self,
        x: Array,
        labels: Labels,
        stages: Labels,
        weights: list[Array],
        matters: list[Array],
        room: int,
    ) -> list[Any]:
        is_new = stages == stages.max()
        new, old = np.flatnonzero(is_new), (x[~is_new], labels[~is_new])
        anchors, stepper = [each.copy() for each in weights], optimiser.Optimiser(weights)
        for epoch in range(EPOCHS):
            batches = np.array_split(self.rng.permutation(new), max(len(new) // BATCH, 1))
            for rows in batches:
                slopes = gradients(weights, *replay.batch(x[rows], labels[rows], *old, self.rng))
                pulls = regulariser.pull(weights, anchors, matters)
                total = [slope + pull for slope, pull in zip(slopes, pulls, strict=True)]
                weights = stepper.step(weights, total, epoch / EPOCHS)
        final = [gradients(weights, x[rows], labels[rows]) for rows in batches]
        matters = regulariser.importance(matters, final)
        return [weights, matters, memory.choose(x, labels, stages, room, self.rng)]


def gradients(weights: list[Array], x: Array, labels: Labels) -> list[Array]:
    logits, kept = network.forward(weights, x)
    return network.backward(weights, kept, loss.gradient(logits, labels))
