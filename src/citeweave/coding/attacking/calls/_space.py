"""The calls that a function's task allows."""

import ast
import re
from collections.abc import Iterable, Iterator
from itertools import islice, product
from random import Random
from typing import Any

from hypothesis import strategies as st

from citeweave.coding.attacking._bounds import inequalities, plain
from citeweave.coding.attacking._constants import constants_in
from citeweave.coding.attacking._drawing import draw
from citeweave.coding.attacking._shrinking import simpler
from citeweave.coding.attacking._wording import unchecked_promise
from citeweave.coding.attacking.calls._arguments import arguments_of
from citeweave.coding.attacking.calls._relations import Relations
from citeweave.coding.attacking.domains import (
    UNUSUAL,
    Hints,
    daring,
    domain_of,
    grade_by,
    mend_by,
    shared,
)
from citeweave.coding.task import Input, Task


class CallSpace:
    def __init__(self, task: Task, sources: Iterable[str]) -> None:
        prose = _prose(task)
        bounds = inequalities(prose)
        hints = Hints(prose, constants_in(prose, sources))
        arguments = arguments_of(task, prose, bounds)
        self._examples = [tuple(example.input) for example in task.examples]
        self._required = min([sum(not a.optional for a in arguments), *map(len, self._examples)])
        # Nothing is known of an optional argument whose default is None or an expression.
        while arguments[self._required :] and not _is_known(
            arguments[-1].annotation, arguments[-1].samples
        ):
            arguments.pop()
        self._domains = [
            domain_of(a.name, a.annotation, a.samples, a.facts, hints) for a in arguments
        ]
        relations = Relations(arguments, self._domains)
        found = [*relations.implied(self._examples, prose), *relations.stated(bounds)]
        self._relations = shared(found, self._examples)
        self.bounded = all(domain.bounded for domain in self._domains)
        self.unchecked = unchecked_promise(prose)
        self._trust = UNUSUAL if self.unchecked else 1.0
        self.warnings = [
            f"Nothing says what type `{a.name}` is, so its values are guesses. "
            "Annotate it, or add an example."
            for a in arguments
            if not a.samples and not a.annotation
        ]

    def grade(self, given: Input) -> float:
        if given in self._examples and repr(given) in map(repr, self._examples):
            return 1.0
        if isinstance(given, str) or not self._required <= len(given) <= len(self._domains):
            return 0.0
        parts = min((d.grade(v) for d, v in zip(self._domains, given, strict=False)), default=1.0)
        return parts and parts * self._trust * grade_by(self._relations, given)

    def heavy(self, given: Input) -> bool:
        return any(domain.heavy(value) for domain, value in zip(self._domains, given, strict=False))

    def edges(self, rng: Random) -> list[Input]:
        edges = [domain.edges(rng) for domain in self._domains]
        each = 2 if len(edges) > 3 else 4 if len(edges) > 2 else 7
        corners = islice(product(*(values[:each] for values in edges)), 64)
        return [
            self._mend(call, rng, 0.99) for call in [*corners, *self._one_at_a_time(edges, rng)]
        ]

    def large(self, rng: Random) -> list[Input]:
        options = [domain.large(rng) for domain in self._domains]
        together = zip(
            *(o or [d.fresh(rng)] * 9 for o, d in zip(options, self._domains, strict=True)),
            strict=False,
        )
        return [
            self._mend(call, rng, 0.5) for call in [*self._one_at_a_time(options, rng), *together]
        ]

    def draw(self, count: int, rng: Random) -> list[Input]:
        calls = draw(st.tuples(*(domain.strategy() for domain in self._domains)), count, rng)
        return [self._mend(self._trim(call, rng), rng, daring(rng)) for call in calls]

    def mutate(self, given: Input, rng: Random) -> Input:
        call = list(given)[: len(self._domains)]
        call += [domain.fresh(rng) for domain in self._domains[len(call) :]]
        for _ in range(rng.choice((1, 1, 2, 3)) if call else 0):
            at = rng.randrange(len(call))
            borrowed = [v for v in _borrowed(call, at, rng) if self._domains[at].fits(v)]
            call[at] = rng.choice(borrowed) if borrowed else self._domains[at].mutate(call[at], rng)
        return self._mend(self._trim(tuple(call), rng), rng, daring(rng))

    def smaller(self, given: Input) -> Iterator[Input]:
        call = tuple(given)
        if len(call) > self._required:
            yield call[:-1]
        options = [islice(simpler(value), 150) for value in call]
        for at, values in enumerate(options):
            for value in values:
                yield mend_by(self._relations, (*call[:at], value, *call[at + 1 :]), Random(0), 0.5)
        if len(call) > 1:
            # Arguments that are equal, or as long as each other, only shrink together.
            yield from islice(zip(*map(simpler, call), strict=False), 40)
            yield tuple(v - (v > 0) if type(v) is int else v for v in call)

    def _one_at_a_time(self, options: list[list[Any]], rng: Random) -> Iterator[tuple[Any, ...]]:
        for at, values in enumerate(options):
            for value in values:
                base = rng.choice(self._examples) if self._examples else ()
                base += tuple(domain.fresh(rng) for domain in self._domains[len(base) :])
                yield (*base[:at], value, *base[at + 1 : len(options)])

    def _trim(self, call: tuple[Any, ...], rng: Random) -> tuple[Any, ...]:
        return call[: rng.randint(self._required, max(len(call), self._required))]

    def _mend(self, call: tuple[Any, ...], rng: Random, daring: float) -> Input:
        parts = tuple(d.mend(v, rng, daring) for d, v in zip(self._domains, call, strict=False))
        return tuple(mend_by(self._relations, parts, rng, daring))


def _is_known(annotation: str | None, samples: list[Any]) -> bool:
    return bool(annotation) or any(sample is not None for sample in samples)


def _borrowed(call: list[Any], at: int, rng: Random) -> list[Any]:
    """Now and then, values made from the other arguments, as in a search that hits."""
    others = call[:at] + call[at + 1 :]
    if not others or rng.random() > 0.25:
        return []
    other = rng.choice(others)
    if isinstance(other, str | list | tuple) and other:
        start = rng.randrange(len(other))
        piece: Any = other[start : start + rng.randint(1, 4)]
        values = [other, other[::-1], piece, piece[1:] + piece[:1], other[start], len(other)]
        numbers = [item for item in piece if _is_modest(item)]
        return values + (
            [sum(numbers), sum(numbers[::2]), abs(numbers[0] - numbers[-1])] if numbers else []
        )
    numbers = [value for value in others if _is_modest(value)]
    if _is_modest(other):
        return [other, other + 1, other - 1, -other, 2 * other, other * other, sum(numbers)]
    return [other]


def _is_modest(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 10**12


def _prose(task: Task) -> str:
    """The statement without its code and its examples."""
    text = task.statement
    try:
        functions = [n for n in ast.parse(text).body if getattr(n, "name", "") == task.entry_point]
        strings = [n for f in functions for n in ast.walk(f) if isinstance(n, ast.Expr)]
        words = [n.value.value for n in strings if isinstance(n.value, ast.Constant)]
        comments = re.findall(r"^# ?(.*)", text, re.M)
        text = "\n".join([*comments, *(w for w in words if isinstance(w, str))]) or text
    except (SyntaxError, ValueError, RecursionError):
        pass
    code = re.compile(
        rf"\s*(>>>|def |import |from \S+ import|(assert )?{task.entry_point}\(.*[=>➞])"
    )
    return plain("\n".join("" if code.match(line) else line for line in text.splitlines()))
