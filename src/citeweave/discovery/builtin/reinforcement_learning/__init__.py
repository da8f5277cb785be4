"""On-policy reinforcement learning: the program names actions. Worlds and rewards stay here."""

from collections.abc import Callable

import numpy as np

from citeweave.discovery._domain import Dataset, Domain, Result
from citeweave.discovery._session import Session, checked
from citeweave.discovery.builtin._labelled import Array, Labels
from citeweave.discovery.builtin._programs import program_of
from citeweave.discovery.builtin.reinforcement_learning import _worlds
from citeweave.discovery.builtin.reinforcement_learning._worlds import World

__all__ = ["DOMAIN", "World"]

_COPIES, _STEPS, _ROUNDS = 64, 16, 20
_TRIALS = 128

Policy = Callable[[Array], Labels]


def _evaluate(world: World, session: Session, rng: np.random.Generator) -> Result:
    def policy(states: Array) -> Labels:
        answer = session.call("act", states=states)
        return checked(answer, "The actions", (len(states),), below=world.actions)

    trivial = _mean_return(world, lambda s: rng.integers(world.actions, size=len(s)), rng)
    states, ages = world.start(_COPIES, rng), np.zeros(_COPIES, int)
    session.call("begin", inputs=states.shape[1], actions=world.actions)
    for done in range(_ROUNDS):
        rewards, ended = np.zeros((_STEPS, _COPIES)), np.zeros((_STEPS, _COPIES), bool)
        for step in range(_STEPS):
            states, rewards[step], is_over = world.step(states, policy(states), rng)
            ages += 1
            is_over = ended[step] = is_over | (ages >= world.longest)
            states[is_over], ages[is_over] = world.start(int(is_over.sum()), rng), 0
        session.call("learn", rewards=rewards, ended=ended, last=states, progress=done / _ROUNDS)
    earned = _mean_return(world, policy, rng)
    return Result(earned, (earned - trivial) / (world.best - trivial))


def _mean_return(world: World, policy: Policy, rng: np.random.Generator) -> float:
    states, total = world.start(_TRIALS, rng), 0.0
    for _ in range(world.longest):
        states, rewards, ended = world.step(states, policy(states), rng)
        states, total = states[~ended], total + float(rewards.sum())
        if not len(states):
            break
    return total / _TRIALS


DOMAIN = Domain(
    name="reinforcement_learning",
    goal=f"Learn a policy over discrete actions from {_ROUNDS} rounds of {_STEPS} steps in "
    f"{_COPIES} copies of a world, whose senses and actions are shuffled in each run. The actor "
    "and the critic are two networks from the same module. The score is the mean return of "
    f"{_TRIALS} new episodes, rescaled so that acting at random scores 0, and a bound on the "
    "return scores 1.",
    metric="mean return",
    modules=program_of(__file__, "network", "advantage", "loss", "optimiser"),
    fixed=program_of(__file__, "main"),
    datasets={
        "cartpole": Dataset("simulated: balance a pole for 200 steps", _worlds.CARTPOLE),
        "catch": Dataset("simulated: catch a drifting ball, paid only at the end", _worlds.CATCH),
        "docking": Dataset("simulated: bring a craft to rest at a point", _worlds.DOCKING),
        "lake": Dataset("simulated: cross a slippery grid with holes", _worlds.LAKE),
        "shop": Dataset("simulated: order stock for changing demand", _worlds.SHOP),
    },
    evaluate=_evaluate,
)
