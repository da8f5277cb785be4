"""An actor and a critic, trained on each batch of fresh experience. The world is elsewhere."""

import numpy as np
from numpy.typing import NDArray

from citeweave.discovery.builtin.common import network, optimiser

from . import advantage, loss

Array = NDArray[np.float64]

EPOCHS = 2
BATCHES = 4


class Learner:
    def __init__(self, inputs: int, outputs: int, rng: np.random.Generator) -> None:
        self.weights = network.initialise(inputs, outputs, rng)
        self.stepper = optimiser.Optimiser(self.weights)

    def __call__(self, states: Array) -> Array:
        outputs, self.kept = network.forward(self.weights, states)
        return outputs

    def descend(self, slope: Array, progress: float) -> None:
        gradients = network.backward(self.weights, self.kept, slope)
        self.weights = self.stepper.step(self.weights, gradients, progress)


class Program:
    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        self.steps: list[tuple[Array, Array, NDArray[np.int64]]] = []

    def begin(self, inputs: int, actions: int) -> None:
        self.actor, self.critic = Learner(inputs, actions, self.rng), Learner(inputs, 1, self.rng)

    def act(self, states: Array) -> NDArray[np.int64]:
        logits = self.actor(states)
        if not np.isfinite(logits).all():
            raise ValueError("the policy's logits are NaN or infinite")
        actions = (logits + self.rng.gumbel(size=logits.shape)).argmax(axis=1)
        self.steps.append((states, softmax(logits), actions))
        return np.asarray(actions)

    def learn(self, rewards: Array, ended: NDArray[np.bool_], last: Array, progress: float) -> None:
        states, chances, actions = (np.concatenate(each) for each in zip(*self.steps, strict=True))
        self.steps = []
        values = self.critic(np.concatenate([states, last])).reshape(-1, len(last))
        advantages, targets = (each.ravel() for each in advantage.estimate(rewards, values, ended))
        for _ in range(EPOCHS):
            for rows in np.array_split(self.rng.permutation(len(states)), BATCHES):
                now = softmax(self.actor(states[rows]))
                slope = loss.policy_gradient(now, chances[rows], actions[rows], advantages[rows])
                self.actor.descend(slope, progress)
                slope = loss.value_gradient(self.critic(states[rows])[:, 0], targets[rows])
                self.critic.descend(slope[:, None], progress)


def softmax(logits: Array) -> Array:
    chances = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))
