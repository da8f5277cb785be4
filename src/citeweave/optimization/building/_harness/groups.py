"""A model's components, as named groups of members with keys."""

import math
from collections import Counter
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyomo.environ import Block, ConcreteModel, Constraint
from pyomo.gdp import Disjunct

from .refusal import RefusalError

NAME_LENGTH = 200
KEY_LENGTH = 1000


@dataclass
class Group:
    name: str
    indexes: list[str]
    keys: list[Any] = field(default_factory=list)
    members: list[Any] = field(default_factory=list)
    active: bool = False

    def coded_keys(self) -> list[tuple[list[Any], NDArray[np.int32]]]:
        """For each index, its distinct keys and each member's position among them."""
        coded = []
        for column in self._key_columns():
            positions = {key: position for position, key in enumerate(dict.fromkeys(column))}
            codes = np.fromiter(map(positions.__getitem__, column), np.int32, len(column))
            coded.append(([self._plain(key) for key in positions], codes))
        return coded

    def _key_columns(self) -> list[list[Any]]:
        keys = self.keys
        if not keys or keys == [None]:
            return []
        tuples = [issubclass(kind, tuple) for kind in set(map(type, keys))]
        if not any(tuples):
            return [keys]
        if all(tuples) and len(set(map(len, keys))) == 1:
            return [list(map(itemgetter(place), keys)) for place in range(len(keys[0]))]
        return [[",".join(map(str, _parts(key))) for key in keys]]

    def _plain(self, key: Any) -> str | int | float:
        if isinstance(key, np.number):
            key = key.item()
        if isinstance(key, float) and math.isnan(key):
            raise RefusalError(
                "number",
                f"{self.name} has NaN among its indices, which comes from an empty cell. Leave "
                "empty cells out of the set, as in `frame[column].dropna()`.",
                self.name,
            )
        if type(key) is int or (type(key) is float and math.isfinite(key)):
            return key
        return str(key).removesuffix(" 00:00:00")[:KEY_LENGTH]


def gather(model: Any, kind: Any) -> list[Group]:
    """A component that each member of an indexed block has is one group, with the block's keys."""
    groups: dict[tuple[str, ...], Group] = {}
    for component in model.component_objects(kind, descend_into=(Block, Disjunct)):
        *blocks, _ = path = _path(component, model)
        active = all(block.active for block in blocks) and model.active
        if component.is_reference() or (kind is Constraint and not (active and component.active)):
            continue
        names = tuple(_name(part.parent_component()) for part in path)
        if names not in groups:
            indexes = [name for part in path for name in _index_names(part.parent_component())]
            groups[names] = Group(".".join(names), indexes)
        group = groups[names]
        group.active |= active
        # `items()` looks each key up again, which takes seconds for a million.
        members = component._data
        if kind is Constraint:
            members = {key: row for key, row in members.items() if row.active}
        prefix = tuple(part for block in blocks for part in _parts(block.index()))
        group.keys.extend([prefix + _parts(key) for key in members] if prefix else members)
        group.members.extend(members.values())
    uses = Counter(names[-1] for names in groups)
    for names, group in groups.items():
        group.name = (names[-1] if uses[names[-1]] == 1 else group.name)[:NAME_LENGTH]
    return list(groups.values())


def member_at(groups: list[Group], position: int) -> Any:
    for group in groups:
        if position < len(group.members):
            return group.members[position]
        position -= len(group.members)
    raise IndexError(position)


def refusal(kind: str, member: Any, complaint: str) -> RefusalError:
    return RefusalError(kind, f"{member.name} {complaint}", member.parent_component().local_name)


def _path(component: Any, model: Any) -> list[Any]:
    path = [component]
    while (block := path[0].parent_block()) is not model:
        path.insert(0, block)
    return path


def _name(component: Any) -> str:
    """Pyomo keeps names such as `load` for itself, so a program has to write `load_`."""
    name: str = component.getname()
    bare = name.removesuffix("_")
    return bare if bare in ConcreteModel._Block_reserved_words else name


def _index_names(component: Any) -> list[str]:
    """With an empty name for each index that has none."""
    if not component.is_indexed():
        return []
    return _set_names(component.index_set())


def _set_names(index_set: Any) -> list[str]:
    names = []
    for factor in index_set.subsets(expand_all_set_operators=False):
        block = factor.parent_block()
        named = block is not None and block.component(factor.local_name) is factor
        name = _name(factor.parent_component())[: NAME_LENGTH - 10] if named else ""
        width = factor.dimen if isinstance(factor.dimen, int) else 1
        if width == 1:
            names.append(name)
        elif getattr(factor.domain, "dimen", None) == width and factor.domain is not factor:
            names += _set_names(factor.domain)
        else:
            names += [name and f"{name}_{place + 1}" for place in range(width)]
    return names


def _parts(key: Any) -> tuple[Any, ...]:
    return key if isinstance(key, tuple) else () if key is None else (key,)
