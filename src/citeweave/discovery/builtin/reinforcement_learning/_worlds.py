"""Small simulated worlds. A state is a row, and many are stepped at once."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from citeweave.discovery.builtin._labelled import Array, Labels

Step = tuple[Array, Array, NDArray[np.bool_]]
"""The next states, the rewards, and which episodes have ended."""

_MOVES = np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])


@dataclass(frozen=True)
class World:
    actions: int
    longest: int
    """The most steps in an episode."""
    best: float
    """A bound on an episode's return."""
    start: Callable[[int, Generator], Array]
    step: Callable[[Array, Labels, Generator], Step]

    def __call__(self, rng: Generator) -> "World":
        """The same world with its senses shuffled and flipped, and its actions renumbered."""
        senses = self.start(1, rng).shape[1]
        mirror = rng.permutation(np.diag(rng.choice([-1.0, 1.0], senses)))
        meanings = rng.permutation(self.actions)

        def start(copies: int, rng: Generator) -> Array:
            return np.asarray(self.start(copies, rng) @ mirror)

        def step(states: Array, actions: Labels, rng: Generator) -> Step:
            following, rewards, ended = self.step(states @ mirror.T, meanings[actions], rng)
            return following @ mirror, rewards, ended

        return World(self.actions, self.longest, self.best, start, step)


def _balance(states: Array, actions: Labels, rng: Generator) -> Step:
    """The usual cart and pole, with a state scaled so that the track and the lean end at 1."""
    scale = np.array([2.4, 2, 0.21, 2])
    _, speed, angle, spin = (states * scale).T
    sine, cosine = np.sin(angle), np.cos(angle)
    push = (20 * actions - 10 + 0.05 * spin**2 * sine) / 1.1
    turning = (9.8 * sine - cosine * push) / (0.5 * (4 / 3 - cosine**2 / 11))
    change = np.column_stack([speed, push - turning * cosine / 22, spin, turning])
    states = states + 0.02 * change / scale
    return states, np.full(len(states), 0.1), (abs(states[:, ::2]) > 1).any(axis=1)


def _catch(states: Array, actions: Labels, rng: Generator) -> Step:
    """A paddle, and a ball's place, drift and height."""
    paddle, ball, drift, height = states.T
    paddle = np.clip(paddle + 0.2 * (actions - 1), -1.5, 1.5)
    ball, height = ball + 0.05 * drift, height - 0.2
    ended = height < -0.9
    rewards = 1.0 * (ended & (abs(paddle - ball) < 0.2))
    return np.column_stack([paddle, ball, drift, height]), rewards, ended


def _dock(states: Array, actions: Labels, rng: Generator) -> Step:
    """A craft with four thrusters and little drag is paid for staying near the origin."""
    speed = 0.95 * states[:, 2:] + 0.25 * _MOVES[actions] + rng.normal(0, 0.03, (len(states), 2))
    place = states[:, :2] + 0.15 * speed
    rewards = 0.2 * np.exp(-2 * np.hypot(*place.T))
    return np.hstack([place, speed]), rewards, np.zeros(len(states), bool)


_LAKE = np.array([list(row) for row in (".....", ".O...", "...O.", "O..G.", "..O..")]).ravel()


def _cross(states: Array, actions: Labels, rng: Generator) -> Step:
    """A frozen lake with holes, on which one step in ten slips. Each square has its own sense."""
    slips = rng.random(len(states)) < 0.1
    moves = _MOVES[np.where(slips, rng.integers(4, size=len(states)), actions)]
    squares = np.clip(np.column_stack(np.divmod(states.argmax(axis=1), 5)) + moves, 0, 4) @ [5, 1]
    return 3 * np.eye(25)[squares], 1.0 * (_LAKE[squares] == "G"), _LAKE[squares] != "."


def _restock(states: Array, actions: Labels, rng: Generator) -> Step:
    """A shop's stock, the order on its way, and the mood of demand. Orders take a day to come."""
    stock, coming, mood = (states * [4, 2, 1] + [4, 2, 0]).T
    sold = np.minimum(stock, rng.poisson(2 + 1.5 * mood))
    rewards = 0.1 * (sold - 0.4 * actions - 0.1 * (stock - sold))
    stock = np.minimum(stock - sold + coming, 12)
    mood = np.where(rng.random(len(states)) < 0.1, -mood, mood)
    return np.column_stack([stock / 4 - 1, actions / 2 - 1, mood]), rewards, stock < 0


CARTPOLE = World(2, 200, 20, lambda n, rng: rng.uniform(-0.2, 0.2, (n, 4)), _balance)
CATCH = World(
    3, 10, 1, lambda n, rng: rng.uniform([-0.5, -1, -1, 1], [0.5, 1, 1, 1], (n, 4)), _catch
)
DOCKING = World(4, 30, 6, lambda n, rng: rng.uniform(-1, 1, (n, 4)) * [1, 1, 0.5, 0.5], _dock)
LAKE = World(4, 20, 1, lambda n, rng: 3 * np.eye(25)[rng.choice([0, 1, 2, 5], n)], _cross)
# Demand averages 2 a day, each earning 0.6 at best, and the 4 first in stock are free.
SHOP = World(
    5, 30, 3.76, lambda n, rng: rng.choice([-1.0, 1.0], (n, 1)) * [0, 0, 1] - [0, 1, 0], _restock
)
