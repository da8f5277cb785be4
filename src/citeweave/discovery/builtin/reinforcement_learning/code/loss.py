"""What the policy and the critic minimise."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_CLIP = 0.2


def policy_gradient(
    chances: Array, old_chances: Array, actions: NDArray[np.int64], advantages: Array
) -> Array:
    """The gradient of the batch's mean loss for the policy's logits (rows, actions).

    `chances` is the softmax of those logits, and `old_chances` is what it was when acting.
    """
    taken = np.eye(chances.shape[1])[actions]
    ratio = (chances * taken).sum(axis=1) / (old_chances * taken).sum(axis=1)
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    is_free = np.where(advantages > 0, ratio < 1 + _CLIP, ratio > 1 - _CLIP)
    return np.asarray((is_free * ratio * advantages)[:, None] * (chances - taken) / len(actions))


def value_gradient(values: Array, targets: Array) -> Array:
    """The gradient of the batch's mean loss for the critic's values (rows,)."""
    return np.clip(values - targets, -1, 1) / len(values)
