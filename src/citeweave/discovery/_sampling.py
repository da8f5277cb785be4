"""Drawing tasks, counting them, and the fixed ones of the benchmark."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from citeweave.core.errors import InputError
from citeweave.discovery._catalogue import BUILT_IN, domain_named
from citeweave.discovery._own_data import OwnData, with_own_data
from citeweave.discovery._spec import Objective, Start, TaskSpec, check_names, datasets_of

_CHANCE_EDITABLE = 0.4
_CHANCE_TRAIN = _CHANCE_TEST = 0.4
_STARTS, _OBJECTIVES = get_args(Start), get_args(Objective)


def sample_task(
    seed: int,
    domain: str | None = None,
    *,
    editable: Sequence[str] = (),
    train: Sequence[str] = (),
    test: Sequence[str] = (),
    start: Start | None = None,
    objective: Objective | None = None,
    data: Sequence[Path | str] = (),
) -> TaskSpec:
    """Draws whatever is not given. Without a `domain`, it is one of the built-in ones.

    All the data sets in `data` are used, and built-in ones join them only to fill an empty side.
    """
    if domain is None and (data or editable or train or test):
        raise InputError("Modules and data sets belong to a domain. Name the domain too.")
    check_names("start", filter(None, [start]), _STARTS)
    check_names("objective", filter(None, [objective]), _OBJECTIVES)
    # Of this generator's methods, Python promises to keep only `random` as it is.
    chance = random.Random(str(seed))
    drawn = [each[int(chance.random() * len(each))] for each in (BUILT_IN, _STARTS, _OBJECTIVES)]
    chosen = domain_named(drawn[0] if domain is None else domain)
    own = tuple(dict.fromkeys(map(OwnData.at, data)))
    theirs = [name for name in with_own_data(chosen, own) if name not in chosen.datasets]
    while not editable:
        editable = [name for name in chosen.modules if chance.random() < _CHANCE_EDITABLE]
    train, test = _split(chance, list(chosen.datasets), theirs, train, test)
    spec = TaskSpec(
        domain=chosen.name,
        editable=tuple(editable),
        train=tuple(train),
        test=tuple(test),
        start=start or drawn[1],
        objective=objective or drawn[2],
        seed=seed,
        data=own,
    )
    datasets_of(spec)
    return spec


def _split(
    chance: random.Random,
    built_in: list[str],
    own: list[str],
    train: Sequence[str],
    test: Sequence[str],
) -> tuple[Sequence[str], Sequence[str]]:
    empty_sides = (not train) + (not test)
    own, built_in = ([n for n in names if n not in (*train, *test)] for names in (own, built_in))
    spare = built_in if len(own) < empty_sides else []
    if len(own) + len(spare) < empty_sides:
        return train, test
    while True:
        rolls = {name: chance.random() * (_CHANCE_TRAIN + _CHANCE_TEST) for name in own}
        rolls |= {name: chance.random() for name in spare}
        used = [name for name, roll in rolls.items() if roll < _CHANCE_TRAIN + _CHANCE_TEST]
        if empty_sides == 2:
            first = [name for name in used if rolls[name] < _CHANCE_TRAIN]
            sides: tuple[Sequence[str], Sequence[str]] = first, [n for n in used if n not in first]
        else:
            sides = train or used, test or used
        if all(sides):
            return sides


def count_tasks(domain: str | None = None) -> int:
    """How many different tasks can be drawn, in one domain or all the built-in ones.

    Seeds are not counted. Each data set is in meta-train, in meta-test or unused, and neither
    side may be empty.
    """
    if domain is None:
        return sum(map(count_tasks, BUILT_IN))
    chosen = domain_named(domain)
    splits: int = 3 ** len(chosen.datasets) - 2 * 2 ** len(chosen.datasets) + 1
    selections: int = 2 ** len(chosen.modules) - 1
    return selections * splits * len(_STARTS) * len(_OBJECTIVES)


def benchmark() -> list[TaskSpec]:
    """For each built-in domain, each module alone and then all together.

    The first two of its data sets are meta-train, and the others meta-test.
    """
    tasks = []
    for domain in map(domain_named, BUILT_IN):
        names = tuple(domain.datasets)
        for editable in (*((name,) for name in domain.modules), tuple(domain.modules)):
            tasks.append(
                TaskSpec(domain=domain.name, editable=editable, train=names[:2], test=names[2:])
            )
    return tasks
