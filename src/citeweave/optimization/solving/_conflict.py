"""A minimal set of rows and bounds that cannot all hold."""

from dataclasses import dataclass

import numpy as np

from citeweave.core.optima import Conflict
from citeweave.optimization.linear import LinearModel
from citeweave.optimization.solving._certificates import contradiction, is_irreducible
from citeweave.optimization.solving._rotation import also_needed
from citeweave.optimization.solving._runner import Runner
from citeweave.optimization.solving._search import Found, any_point
from citeweave.optimization.solving._subsystem import Positions, Subsystem

MOST_CONDITIONS = 50_000
_FEW_ROWS = 200
"""Up to here it is worth a solve for each row to find a shorter explanation."""
_SHARE_FOR_ONE_TEST = 0.25


def find_conflict(model: LinearModel, runner: Runner) -> Conflict | None:
    """For an infeasible model. None if the conflict found has too many conditions to list."""
    whole = Subsystem.whole(model)
    system, minimal = _plain_conflict(whole), True
    if system is None:
        system, minimal = _reduce(whole.trimmed(), runner)
        if minimal and len(system.nonnegativity):
            system = _stated_instead(system, whole, runner)
    if len(system) > MOST_CONDITIONS:
        return None
    needs_integers = bool(model.integer[system.columns].any()) and (
        _Filter(runner.within(5.0), integers=False).attempt(system).point is not None
    )
    return Conflict(conditions=system.conditions(), minimal=minimal, needs_integers=needs_integers)


def _plain_conflict(whole: Subsystem) -> Subsystem | None:
    """One row, or the bounds of one variable, that nothing could meet."""
    model = whole.model
    rows, lower, upper = model.rows, model.variables.lower, model.variables.upper
    empty = np.diff(model.matrix.indptr) == 0
    no_room = (rows.lower > rows.upper) | np.isposinf(rows.lower) | np.isneginf(rows.upper)
    no_room |= empty & ((rows.lower > 1e-9) | (rows.upper < -1e-9))
    alone = np.flatnonzero(np.concatenate([no_room, np.isposinf(lower), np.isneginf(upper)]))
    if len(alone):
        return Subsystem(model, alone[:1])
    no_integer = model.integer & (np.ceil(lower - 1e-9) > np.floor(upper + 1e-9))
    crossed = np.flatnonzero((lower > upper) | no_integer)
    if len(crossed):
        return Subsystem(model, len(rows) + crossed[0] + np.array([0, len(lower)]))
    return None


def _reduce(system: Subsystem, runner: Runner) -> tuple[Subsystem, bool]:
    """Rows go before bounds, so that no row is kept only to do a bound's work."""
    relaxed = _Filter(runner, integers=False)
    support = relaxed.support(system)
    if support:
        if len(support.rows) <= _FEW_ROWS:
            bounded = system.without(np.setdiff1d(system.rows, support.rows)).trimmed()
            fewer, _ = _Filter(runner, integers=True).drop(bounded, bounded.rows)
            support = relaxed.support(fewer)
            system = fewer.trimmed()
        if support:
            system = support
            continuous = not system.model.integer[system.columns].any()
            if continuous and len(system) > _FEW_ROWS and is_irreducible(system):
                return system, True
    exact = _Filter(runner, integers=True)
    system, rows_needed = exact.drop(system, system.rows)
    system = system.trimmed()
    trivial = system.nonnegativity
    order = np.concatenate([trivial, np.setdiff1d(system.bounds, trivial)])
    system, bounds_needed = exact.drop(system, order)
    return system, rows_needed and bounds_needed


def _stated_instead(found: Subsystem, whole: Subsystem, runner: Runner) -> Subsystem:
    """A conflict that is no longer and rests on no `x >= 0`, if one is quickly found."""
    runner = runner.within(runner.seconds_left * _SHARE_FOR_ONE_TEST)
    support = _Filter(runner, integers=False).support(whole.without(whole.nonnegativity))
    if not support or len(support) > 2 * len(found):
        return found
    other, minimal = _reduce(support, runner)
    return other if minimal and len(other) <= len(found) else found


@dataclass(frozen=True)
class _Filter:
    runner: Runner
    integers: bool

    def attempt(self, system: Subsystem) -> Found:
        """A checked point, or `infeasible`, or neither if it cannot be told."""
        left = self.runner.seconds_left
        runner = self.runner.within(max(left * _SHARE_FOR_ONE_TEST, min(left, 1.0)))
        return any_point(system.as_model(integers=self.integers), runner)

    def support(self, system: Subsystem) -> Subsystem | None:
        """The conditions of a checked certificate, if there is one."""
        runner = self.runner.within(self.runner.seconds_left / 2)
        weights = runner.run(system.as_model(integers=False), certify=True).duals
        return None if weights is None else contradiction(system, weights)

    def drop(self, system: Subsystem, candidates: Positions) -> tuple[Subsystem, bool]:
        """Drop all that the conflict can spare, and say whether the rest were shown to be needed.

        They go in runs that grow while that succeeds, so a large model takes few solves.
        """
        step, certain = max(len(candidates) // 2, 1), True
        while len(candidates):
            if self.runner.seconds_left <= 0:
                return system, False
            step = min(step, len(candidates))
            smaller = system.without(candidates[:step])
            found = self.attempt(smaller)
            if found.status == "infeasible":
                system, candidates, step = smaller, candidates[step:], step + (step + 1) // 2
            elif step > 1:
                step //= 2
            elif found.point is None:
                candidates, certain = candidates[1:], False
            else:
                point = np.zeros(len(system.model.variables))
                point[smaller.columns] = found.point
                needed = also_needed(system, candidates[0], point)
                candidates = candidates[~np.isin(candidates, needed)]
        return system, certain
