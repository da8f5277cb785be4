"""The search tree that the solver and the attacker each grow."""

import math
from collections.abc import Iterable, Iterator

from pydantic import BaseModel, Field

EXPLORATION = 4.0
BRANCHING = 3
ROOT = 0


class Node(BaseModel):
    text: str = ""
    """A thought of the solver's, or a strategy of the attacker's."""
    parent: int | None = None
    children: list[int] = Field(default_factory=list)
    visits: int = 0
    total: float = 0.0

    @property
    def value(self) -> float:
        return self.total / self.visits if self.visits else 0.0


class Tree(BaseModel):
    """Nodes are named by their place in one list, so that the whole is plain data."""

    nodes: list[Node] = Field(default_factory=lambda: [Node()])

    def select(self) -> int:
        """Descend to a leaf by P-UCB. Ties go to the elder."""
        place = ROOT
        while children := self.nodes[place].children:
            place = max(children, key=self.bound)
        return place

    def bound(self, place: int) -> float:
        """Q + c·P·√N(s) / (1 + N(s,a)), with the same prior P for all siblings."""
        node = self.nodes[place]
        assert node.parent is not None
        parent = self.nodes[node.parent]
        prior = 1 / len(parent.children)
        return node.value + EXPLORATION * prior * math.sqrt(parent.visits) / (1 + node.visits)

    def expand(self, place: int, texts: Iterable[str]) -> int:
        """Give a leaf children, and return the first. With nothing new to add, return the leaf."""
        known = self.path(place)
        for text in [text for text in dict.fromkeys(texts) if text not in known][:BRANCHING]:
            self.nodes[place].children.append(len(self.nodes))
            self.nodes.append(Node(text=text, parent=place))
        return next(iter(self.nodes[place].children), place)

    def back_up(self, place: int, reward: float) -> None:
        for node in self._upwards(place):
            node.visits += 1
            node.total += reward

    def revise(self, place: int, change: float) -> None:
        """Alter a reward that has been backed up already."""
        for node in self._upwards(place):
            node.total += change

    def path(self, place: int) -> list[str]:
        """The texts from the root down to a node."""
        return [node.text for node in self._upwards(place) if node.text][::-1]

    def _upwards(self, place: int | None) -> Iterator[Node]:
        while place is not None:
            yield self.nodes[place]
            place = self.nodes[place].parent
