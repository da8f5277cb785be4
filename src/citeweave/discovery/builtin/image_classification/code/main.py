"""Trains a classifier, and predicts."""

import numpy as np
from numpy.typing import NDArray

from citeweave.discovery.builtin.common import loss, network, optimiser

from . import preprocessing

Array = NDArray[np.float64]

EPOCHS = 25
BATCH = 32


class Program:
    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng

    def fit(self, images: Array, labels: NDArray[np.int64], classes: int) -> None:
        inputs = preprocessing.features(images[:BATCH].copy()).shape[1]
        self.weights = network.initialise(inputs, classes, self.rng)
        stepper = optimiser.Optimiser(self.weights)
        for epoch in range(EPOCHS):
            x = preprocessing.features(preprocessing.augment(images.copy(), self.rng))
            batches = np.array_split(self.rng.permutation(len(x)), max(len(x) // BATCH, 1))
            for number, rows in enumerate(batches):
                logits, kept = network.forward(self.weights, x[rows])
                slope = loss.gradient(logits, labels[rows])
                gradients = network.backward(self.weights, kept, slope)
                progress = (epoch + number / len(batches)) / EPOCHS
                self.weights = stepper.step(self.weights, gradients, progress)

    def predict(self, images: Array) -> Array:
        return network.forward(self.weights, preprocessing.features(images))[0]
