from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import Bounds, LinearConstraint, milp

from citeweave.optimization.solving import SolveOptions, solve
from citeweave.optimization.solving._certificates import contradiction, is_irreducible
from citeweave.optimization.solving._conflict import find_conflict
from citeweave.optimization.solving._runner import Runner
from citeweave.optimization.solving._subsystem import Subsystem
from citeweave.optimization.solving._unbounded import improves_for_ever
from tests.support.linear_models import INF, drawn, linear


def formulas(solution):
    assert solution.status == "infeasible"
    assert solution.conflict.minimal
    return [condition.formula for condition in solution.conflict.conditions]


def can_hold(model, conditions, integers=True):
    """By SciPy, from nothing but what the conflict says."""
    width = len(model.cost)
    lower, upper = np.full(width, -INF), np.full(width, INF)
    rows = [int(each.name[1:]) for each in conditions if each.kind == "row"]
    for each in conditions:
        if each.kind == "bound":
            name, relation, value = each.formula.split()
            (lower if relation == ">=" else upper)[int(name[1:])] = float(value)
    limits = LinearConstraint(model.matrix[rows], model.rows.lower[rows], model.rows.upper[rows])
    whole = model.integer & integers
    return milp(
        np.zeros(width), constraints=limits, bounds=Bounds(lower, upper), integrality=whole
    ).success


@pytest.mark.parametrize("integers", [False, True])
def test_random_conflicts_are_minimal_and_directions_improve(integers):
    seen = set()
    for seed in range(60):
        model = drawn(seed, integers=integers)
        solution = solve(model)
        seen.add(solution.status)
        if solution.status == "infeasible":
            conditions = solution.conflict.conditions
            assert solution.conflict.minimal
            assert not can_hold(model, conditions), seed
            assert can_hold(model, conditions, False) == solution.conflict.needs_integers
            for spared in conditions:
                assert can_hold(model, [each for each in conditions if each is not spared]), seed
        if solution.status == "unbounded":
            steps = np.array([solution.unbounded.get(f"x{j}", 0) for j in range(len(model.cost))])
            start = solve(replace(model, cost=model.cost * 0)).values
            far = start + 1000 * steps
            fixed = replace(model.variables, lower=far, upper=far)
            assert ((model.variables.lower <= far) & (far <= model.variables.upper)).all()
            assert solve(replace(model, variables=fixed)).verified, seed
            assert (model.cost @ steps > 0) == (model.sense == "maximize")
    assert seen == {"optimal", "infeasible", "unbounded"}


def test_a_stated_row_is_preferred_to_non_negativity():
    rows = [(5, [1, 0], INF), (-INF, [1, 1], 3), (1, [0, 1], INF)]
    assert formulas(solve(linear([1, 1], rows))) == ["x0 >= 5", "x0 + x1 <= 3", "x1 >= 1"]
    assert formulas(solve(linear([1, 1], rows[:2])))[-1] == "x1 >= 0"


@pytest.mark.parametrize(
    ("model", "expected", "needs_integers"),
    [
        (linear([1], bounds=[(2, 1)]), ["x0 >= 2", "x0 <= 1"], False),
        (linear([1], bounds=[(0.2, 0.8)], integer=[0]), ["x0 >= 0.2", "x0 <= 0.8"], True),
        (linear([1], [(1, [0], INF)]), ["0 >= 1"], False),
        (linear([1, 1], [(1, [2, -2], 1)], integer=[0, 1]), ["2 x0 - 2 x1 = 1"], True),
        (linear([-1, 0], [(-INF, [0, 1], -1)]), ["x1 <= -1", "x1 >= 0"], False),
    ],
)
def test_small_conflicts(model, expected, needs_integers):
    solution = solve(model)
    assert (formulas(solution), solution.conflict.needs_integers) == (expected, needs_integers)


def test_a_long_chain_is_shown_minimal_without_a_solve_for_each_link(monkeypatch):
    steps = (np.eye(400, k=1) - np.eye(400))[:-1]
    model = linear([0] * 400, [(1, step, INF) for step in steps], [(0, 398)] * 400)
    runs, run = [], Runner.run
    monkeypatch.setattr(Runner, "run", lambda *a, **k: runs.append(1) or run(*a, **k))
    assert len(formulas(solve(model))) == 401
    assert len(runs) < 10


def test_certificates_are_checked():
    rows = [(2, [1], INF), (-INF, [1], 1), (-INF, [1], 0)]
    system = Subsystem.whole(linear([0], rows, [(-INF, INF)]))
    assert contradiction(system, np.array([1.0, -0.5, 0.0])) is None
    assert contradiction(system, np.array([-1.0, 1.0, 0.0])) is None
    assert is_irreducible(contradiction(system, np.array([1.0, -1.0, 0.0])))
    assert not is_irreducible(contradiction(system, np.array([2.0, -1.0, -1.0])))


def test_a_conflict_is_not_called_minimal_when_time_ran_out():
    model = linear([1, 1], [(5, [1, 0], INF), (-INF, [1, 1], 3), (-INF, [0, 1], 9)])
    conflict = find_conflict(model, Runner(deadline=0))
    assert not conflict.minimal
    assert not can_hold(model, conflict.conditions)


def test_a_direction_names_only_the_variables_concerned_in_whole_steps():
    model = linear([-1, 0, -5, 1], [(0, [2, -3, 0, 0], 0), (-INF, [0, 0, 1, 0], 4)], integer=[0, 1])
    assert solve(model).unbounded == {"x0": 3, "x1": 2}
    assert not improves_for_ever(model, np.array([1.0, 0, 0, 0]))
    assert not improves_for_ever(model, np.array([0, 0, 0, 1.0]))
    assert not improves_for_ever(model, np.array([0, 0, 0, -1.0]))


def test_no_conflict_is_sought_for_a_caller_that_needs_only_the_status():
    solution = solve(linear([1], bounds=[(2, 1)]), SolveOptions(conflict=False))
    assert (solution.status, solution.conflict, solution.notes) == ("infeasible", None, [])


def test_a_conflict_among_integers_is_shown_minimal_without_a_solve_for_each_row(monkeypatch):
    ring = np.eye(41) + np.roll(np.eye(41), 1, axis=1)
    rows = [*((1, edge, INF) for edge in ring), (-INF, [1] * 41, 20.7)]
    runs, run = [], Runner.run
    monkeypatch.setattr(Runner, "run", lambda *a, **k: runs.append(1) or run(*a, **k))
    assert len(formulas(solve(linear([0] * 41, rows, [(0, 1)] * 41, integer=range(41))))) == 42
    assert len(runs) < 30
