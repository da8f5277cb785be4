"""What a model's names mean, and the user's sentences that they come from."""

from bisect import bisect_left

from citeweave.core.optima import Condition
from citeweave.optimization.keeping import Source
from citeweave.optimization.linear import Axis, Group
from citeweave.optimization.specification import Family, Objective, Part, Variable


class Glossary:
    """Empty for a model that came without a specification."""

    def __init__(self, source: Source | None) -> None:
        stated = source.specification if source else None
        self._sentences = source.problem.sentences if source else []
        self.objective = stated.objective if stated else None
        self.variables = {each.name: each for each in stated.variables} if stated else {}
        self.families = {each.name: each for each in stated.constraints} if stated else {}

    def numbered(self, part: Part | Objective | None) -> dict[int, str]:
        numbers = part.sentences if part else []
        return {n: self._sentences[n - 1] for n in numbers if 1 <= n <= len(self._sentences)}

    def sentences(self, part: Part | Objective | None) -> list[str]:
        return list(self.numbered(part).values())

    def explained(self, condition: Condition) -> Condition:
        part = (self.families if condition.kind == "row" else self.variables).get(condition.group)
        update = {"meaning": part.meaning, "sentences": self.sentences(part)} if part else {}
        return condition.model_copy(update=update)


def index_names(group: Group, part: Variable | Family | None, taken: tuple[str, ...]) -> list[str]:
    """A distinct heading for each index of a group."""
    width = len(group.keys)
    offered = [names for names in (group.indexes, part.over if part else ()) if len(names) == width]
    headings: list[str] = []
    for at in range(width):
        name = next((names[at] for names in offered if names[at]), "index")
        while name in headings or name in taken:
            name += f"_{at + 1}"
        headings.append(name)
    return headings


def is_flat(axis: Axis) -> bool:
    """Whether its groups are too many to be taken one at a time."""
    return len(axis.groups) > 200


def labels(axis: Axis, positions: list[int]) -> list[str]:
    """The labels at rising positions, far quicker than one at a time."""
    if len(axis.groups) == len(axis) and all(g.size == 1 and not g.keys for g in axis.groups):
        return [axis.groups[at].name for at in positions]
    found: list[str] = []
    for group, span in axis.spans():
        members = [
            at - span.start for at in positions[len(found) : bisect_left(positions, span.stop)]
        ]
        keys = zip(*([str(index[at]) for at in members] for index in group.keys), strict=True)
        found += [f"{group.name}[{','.join(key)}]" for key in keys] or [group.name] * len(members)
    return found
