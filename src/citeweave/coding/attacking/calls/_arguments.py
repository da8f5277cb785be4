"""Which of the statement's limits belongs to which argument."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from citeweave.coding.attacking._bounds import Inequality, Term, worded_limits
from citeweave.coding.attacking._wording import (
    apply_bound,
    input_clauses,
    of_length,
    promises,
    subject_of,
)
from citeweave.coding.attacking.domains import Facts
from citeweave.coding.task import Parameter, Task
from citeweave.coding.values import parse_literal
from citeweave.core.errors import InputError

_MANY = (
    r"\b(lists?|arrays?|sequences?|tuples?|vectors?|matrix|grid|elements?|items?|values|nodes)\b"
)


@dataclass
class Argument:
    name: str
    annotation: str | None
    samples: list[Any]
    optional: bool
    facts: Facts = field(default_factory=Facts)

    def is_a(self, *kinds: type) -> bool:
        if self.samples:
            return any(isinstance(sample, kinds) for sample in self.samples)
        written = (self.annotation or "").lower().replace("sequence", "list").partition("[")[0]
        return any(kind.__name__ in written for kind in kinds)

    @property
    def holds_many(self) -> bool:
        return self.is_a(list, tuple, set, dict)

    @property
    def whole(self) -> bool:
        return "float" not in (self.annotation or "") and not re.search(
            r"\d\.\d", repr(self.samples)
        )


def arguments_of(task: Task, prose: str, bounds: Sequence[Inequality]) -> list[Argument]:
    calls = [example.input for example in task.examples]
    unnamed = range(len(task.parameters), max(map(len, calls), default=0))
    parameters = [*task.parameters, *(Parameter(f"_{at}", default="") for at in unnamed)]
    arguments = [
        Argument(
            parameter.name,
            parameter.annotation,
            [call[at] for call in calls if at < len(call)] + _default(parameter),
            parameter.default is not None,
        )
        for at, parameter in enumerate(parameters)
    ]
    for bound in bounds:
        named = [term for term in (bound.small, bound.big) if term.name]
        if len(named) == 1 and (at := place_of(named[0], arguments)) is not None:
            _note(arguments[at], bound)
    for clause in input_clauses(prose):
        _read(clause, arguments)
    return arguments


def place_of(term: Term, arguments: Sequence[Argument]) -> int | None:
    """Statements are loose with names: `N` for `n`, or `num` for `number`."""
    name = term.name or ""
    for matches in (
        name.__eq__,
        lambda a: len(name) > 2 * (a != name.lower()) and a.startswith(name.lower()),
    ):
        for at, argument in enumerate(arguments):
            if matches(argument.name) or matches(argument.name.lower()):
                return at
    return None


def _default(parameter: Parameter) -> list[Any]:
    try:
        return [parse_literal(parameter.default)] if parameter.default else []
    except (InputError, ValueError):
        return []


def _note(argument: Argument, bound: Inequality) -> None:
    apply_bound(argument.facts, bound, whole=argument.whole, is_text=argument.is_a(str))


def _read(clause: str, arguments: Sequence[Argument]) -> None:
    for match, change in promises(clause):
        for argument in _meant(clause, match.start(), match.end(), arguments):
            change(argument.facts)
    for match, bound in worded_limits(clause):
        if about := subject_of(clause, match):
            for argument in _meant(clause, match.start(), match.start(), arguments):
                if about == "length" or not argument.is_a(str):
                    _note(argument, of_length(bound) if about == "length" else bound)


def _meant(clause: str, start: int, end: int, arguments: Sequence[Argument]) -> list[Argument]:
    """The arguments named beside a phrase, or else all those of the sort that it speaks of."""
    before = re.split(r",? and (?:an?|the) |[,;] (?:an?|the) ", clause[:start])[-1]
    after = re.split(r",? and (?:an?|the) |[;(]|, (?:an?|the) ", clause[end:])[0]
    near = " ".join([*before.split()[-6:], *after.split()[:5]])
    named = [
        argument
        for argument in arguments
        if re.search(rf"\b{re.escape(argument.name)}\b", near)
        and not re.fullmatch(r"a|numbers?|integers?|values?", argument.name)
    ]
    if named:
        return named
    many = [argument for argument in arguments if argument.holds_many]
    single = [argument for argument in arguments if not argument.holds_many]
    return (many or single) if re.search(_MANY, f"{before} {after}", re.I) else (single or many)
