"""How images become the network's inputs."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def augment(images: Array, rng: np.random.Generator) -> Array:
    """The training images for one epoch, in the same order and shape.

    Images are (rows, height, width, channels), with values from 0 to 1.
    """
    return images


def features(images: Array) -> Array:
    """The inputs (rows, any number), for training images and held-out ones alike."""
    return images.reshape(len(images), -1) - 0.5
