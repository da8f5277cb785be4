"""How much better each action turned out than was expected."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_DISCOUNT = 0.95
_TRACE = 0.9


def estimate(rewards: Array, values: Array, ended: NDArray[np.bool_]) -> tuple[Array, Array]:
    """The advantages and the critic's targets, each (steps, copies) as `rewards` and `ended` are.

    `values` are the critic's, with one more row for the states after the last step. Where a step
    ended an episode, the next row belongs to a new one.
    """
    advantages = np.zeros_like(rewards)
    running = np.zeros(rewards.shape[1])
    for step in reversed(range(len(rewards))):
        carried = _DISCOUNT * ~ended[step]
        surprise = rewards[step] + carried * values[step + 1] - values[step]
        running = advantages[step] = surprise + carried * _TRACE * running
    return advantages, advantages + values[:-1]
