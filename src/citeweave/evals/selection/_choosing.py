"""The ways of choosing a program. They are given a `Pool`, which has no room for a label."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from citeweave.coding.contest import Contest, Verdict
from citeweave.coding.running import Behaviour, Runner
from citeweave.coding.task import Example, Task
from citeweave.coding.values import literal

Secret = TypeVar("Secret")

_CODET_SECONDS = 0.1
_CODET_PATIENCE = 10


@dataclass(frozen=True)
class Pool:
    task: Task
    """Its examples are the public tests."""
    programs: dict[str, str]


def blinded(task: Task, programs: Iterable[tuple[str, Secret]]) -> tuple[Pool, dict[str, Secret]]:
    """The pool, and each program's secret apart. Names and order follow from the sources."""
    shuffled = sorted(programs, key=lambda program: program[0])
    Random(task.statement).shuffle(shuffled)
    named = {f"p{number:03}": program for number, program in enumerate(shuffled)}
    pool = Pool(task, {name: source for name, (source, _) in named.items()})
    return pool, {name: secret for name, (_, secret) in named.items()}


def by_contest(pool: Pool, runner: Runner, suggested: Sequence[Example] = ()) -> Verdict:
    contest = Contest(pool.task, runner)
    for name, source in pool.programs.items():
        contest.enter(name, source)
    for test in suggested:
        contest.suggest(test.input, test.expected)
    contest.attack()
    return contest.verdict()


def by_agreement(pool: Pool, runner: Runner, tests: Sequence[Example]) -> list[str]:
    """CodeT's best, ties and all.

    Programs that pass the same tests form a group, which scores the number of those tests, with
    repeats, times the square root of its size.
    """
    task, programs = pool.task, pool.programs
    counts = Counter(literal((test.input, test.expected)) for test in tests)
    distinct = {literal((test.input, test.expected)): (literal(test.input), test) for test in tests}
    # The shortest go first, so that what a slow program has to skip is what it would have failed.
    inputs = dict(sorted(((key, test.input) for key, test in distinct.values()), key=_length))
    runs = runner.run_all(
        task, programs, list(inputs.values()), seconds=_CODET_SECONDS, patience=_CODET_PATIENCE
    )
    groups = defaultdict(list)
    for name, behaviours in runs.items():
        did = dict(zip(inputs, behaviours, strict=True))
        passed = (each for each, (key, test) in distinct.items() if _passes(task, did[key], test))
        groups[frozenset(passed)].append(name)
    scores = {
        passed: sum(map(counts.__getitem__, passed)) * math.sqrt(len(names))
        for passed, names in groups.items()
    }
    best = max(scores.values(), default=0)
    return [
        name for passed in groups if math.isclose(scores[passed], best) for name in groups[passed]
    ]


def passers(pool: Pool, runner: Runner, tests: Sequence[Example], seconds: float) -> Pool:
    """The programs that pass all of the tests."""
    task, programs = pool.task, pool.programs
    for test in tests:  # One at a time, so that a program runs no further than its first failure.
        runs = runner.run_all(task, programs, [test.input], seconds=seconds)
        programs = {name: programs[name] for name in runs if _passes(task, runs[name][0], test)}
    return Pool(task, programs)


def _passes(task: Task, behaviour: Behaviour, test: Example) -> bool:
    return behaviour.status == "ok" and task.comparison.same(behaviour.value, test.expected)


def _length(item: tuple[str, object]) -> tuple[int, str]:
    return len(item[0]), item[0]
