import csv
import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import psutil
import pytest

from citeweave.core.errors import InputError, StoppedError
from citeweave.optimization.formats import read_model
from citeweave.optimization.solving import SolveOptions, _process, row_condition, solve
from citeweave.optimization.solving._runner import Attempt, Runner
from tests.support.linear_models import INF, drawn, linear, market_split

WORKSHOP = linear(
    [3, 5],
    [(-INF, [1, 0], 4), (-INF, [0, 2], 12), (-INF, [3, 2], 18)],
    sense="maximize",
    offset=10,
)


def test_a_linear_optimum_comes_with_binding_rows_and_prices(capfd):
    solution = solve(WORKSHOP)
    assert (solution.status, solution.verified, solution.notes) == ("optimal", True, [])
    assert (solution.objective, solution.bound, solution.gap) == pytest.approx((46, 46, 0))
    assert solution.values == pytest.approx([2, 6])
    assert solution.binding.tolist() == [False, True, True]
    assert solution.duals == pytest.approx([0, 1.5, 1])
    assert capfd.readouterr() == ("", "")


def test_a_model_with_integers_has_no_prices():
    solution = solve(linear([1, 1], [(3, [2, 2], INF)], integer=[0, 1]))
    assert (solution.objective, solution.duals, solution.reduced_costs) == (2, None, None)


def test_prices_agree_with_finite_differences_in_both_senses():
    step, senses = 1e-4, set()
    for seed in range(150):
        model = drawn(seed, integers=False)
        solution = Runner(INF).run(model).status == "optimal" and solve(model)
        if not solution or solution.notes:
            continue
        for name, prices in [("rows", solution.duals), ("variables", solution.reduced_costs)]:
            axis = getattr(model, name)
            for shift, price in zip(np.eye(len(axis)) * step, prices, strict=True):
                moved = replace(axis, lower=axis.lower + shift, upper=axis.upper + shift)
                change = solve(replace(model, **{name: moved})).objective - solution.objective
                assert change / step == pytest.approx(price, abs=1e-5), seed
                senses |= {(model.sense, name, price > 0)} if price else set()
    assert len(senses) == 8


def test_degenerate_prices_come_with_a_warning():
    rows = [(-INF, [1, 0], 1), (-INF, [0, 1], 1), (-INF, [1, 1], 2)]
    assert "degenerate" in solve(linear([-1, -1], rows)).notes[0]


@pytest.mark.parametrize(
    ("model", "status", "objective"),
    [
        (linear([], offset=7), "optimal", 7),
        (linear([], [(-1, [], 1)]), "optimal", 0),
        (linear([], [(1, [], 2)]), "infeasible", None),
        (linear([2, -1], bounds=[(1, 5), (0, 3.5)], integer=[1]), "optimal", -1),
        (linear([-1]), "unbounded", None),
        (linear([-1], bounds=[(0, 1e30)]), "unbounded", None),
        (linear([1], bounds=[(2, 1)]), "infeasible", None),
        (linear([1], bounds=[(INF, INF)]), "infeasible", None),
        (linear([1], [(2, [1], 1)]), "infeasible", None),
        (linear([1], [(1e-11, [1e-13], INF)]), "optimal", 100),
        (linear([-1, 0], [(-INF, [1e-13, 1], 1)]), "optimal", -1e13),
        (linear([-1e-10, -2e-10], [(-INF, [1, 1], 1e6)]), "optimal", -2e-4),
        (linear([1], [(2e16, [1e16], INF)]), "optimal", 2),
    ],
)
def test_odd_models(model, status, objective):
    solution = solve(model)
    assert (solution.status, solution.objective) == (status, pytest.approx(objective))
    assert solution.verified == (status == "optimal")


def test_coefficients_that_no_scale_can_save_are_mentioned():
    solution = solve(linear([1, 1], [(1, [1, 1e-19], INF)]))
    assert solution.verified
    assert "r0 differ so much" in solution.notes[-1]


def test_bad_numbers_and_options_are_refused():
    with pytest.raises(InputError, match="not a number"):
        solve(linear([np.nan]))
    with pytest.raises(InputError, match="time limit"):
        SolveOptions(seconds=0)
    with pytest.raises(InputError, match="gap"):
        SolveOptions(gap=np.nan)


@pytest.mark.parametrize("big", [1e7, 1e9, 1e11])
@pytest.mark.parametrize("seed", range(3))
def test_a_big_m_gives_the_optimum_that_enumeration_does(big, seed):
    random = np.random.default_rng(seed)
    opening, serving = random.integers(20, 60, 3), random.integers(1, 40, (3, 4))
    rows = [(1, [0] * 3 + [*np.tile(one, 3)], INF) for one in np.eye(4)]
    rows += [(-INF, [*(-big * one), *np.repeat(one, 4)], 0) for one in np.eye(3)]
    bounds = [(0, 1)] * 3 + [(0, INF)] * 12
    solution = solve(linear([*opening, *serving.ravel()], rows, bounds, integer=range(3)))
    choices = [list(c) for size in (1, 2, 3) for c in itertools.combinations(range(3), size)]
    best = min(opening[c].sum() + serving[c].min(axis=0).sum() for c in choices)
    assert (solution.status, solution.objective) == ("optimal", pytest.approx(best, rel=1e-9))


def answering(monkeypatch, *attempts):
    """The solver gives these answers first, and honest ones afterwards."""
    scripted, run = iter(attempts), Runner.run
    monkeypatch.setattr(Runner, "run", lambda *a, **k: next(scripted, None) or run(*a, **k))


def test_an_integer_that_leaks_at_every_tolerance_is_branched_on(monkeypatch):
    bounds = [(0, INF), (0, 1)]
    model = linear([1, 100], [(5, [1, 0], INF), (-INF, [1, -1e7], 0)], bounds, integer=[1])
    leak = Attempt("optimal", np.array([5, 5e-7]), 5.00005, 5.00005)
    answering(monkeypatch, leak, None, leak)
    solution = solve(model)
    assert (solution.status, solution.values.tolist()) == ("optimal", [5, 1])
    assert "did not hold" in solution.notes[0]


@pytest.mark.parametrize(
    "lie",
    [
        Attempt("optimal", np.array([4.0, 6.0]), 52.0),
        Attempt("optimal", np.array([2.0, 6.0]), 99.0),
        Attempt("optimal", np.array([np.nan, 6.0]), 46.0),
    ],
)
def test_a_wrong_answer_is_never_verified(monkeypatch, lie):
    monkeypatch.setattr(Runner, "run", lambda *a, **k: lie)
    solution = solve(WORKSHOP)
    assert (solution.status, solution.verified) == ("failed", False)
    assert (solution.values, solution.objective) == (None, None)
    assert solution.verification.failures[0] in solution.notes[0]


@pytest.mark.parametrize(
    "slip",
    [
        Attempt("infeasible"),
        Attempt("unbounded"),
        Attempt("failed"),
        Attempt("optimal", np.array([4.0, 6.0]), 52.0),
    ],
)
def test_one_wrong_answer_is_put_right(monkeypatch, slip):
    answering(monkeypatch, slip)
    solution = solve(WORKSHOP)
    assert (solution.status, solution.objective) == ("optimal", pytest.approx(46))


def test_prices_with_the_wrong_sign_are_withheld(monkeypatch):
    duals = np.array([0, -1.5, -1])
    wrong = Attempt("optimal", np.array([2.0, 6.0]), 46.0, duals=duals)
    answering(monkeypatch, wrong, wrong)
    assert solve(WORKSHOP).duals is None


def test_a_time_out_gives_the_best_solution_and_its_gap():
    stages = []
    solution = solve(
        market_split(slack=True), SolveOptions(seconds=2), progress=lambda *at: stages.append(at)
    )
    assert (solution.status, solution.verified) == ("feasible", True)
    assert solution.gap == pytest.approx(1 - solution.bound / solution.objective)
    assert solution.gap > 0.01
    assert any("best" in stage for stage, _, _ in stages)


def test_a_time_out_with_no_solution():
    solution = solve(market_split(slack=False), SolveOptions(seconds=0.3))
    assert (solution.status, solution.values, solution.verified) == ("time_limit", None, False)


def test_a_loose_gap_is_not_called_optimal():
    solution = solve(replace(market_split(slack=True), offset=1000), SolveOptions(gap=0.5))
    assert solution.status == "feasible"
    assert 1e-6 < solution.gap <= 0.5


def the_next_process():
    solve(WORKSHOP)
    first = next(idle for idle in _process._idle if idle.module == "highs")
    return psutil.Process(first._process.pid)


def test_stopping_ends_the_solver():
    stop, process = threading.Event(), the_next_process()
    with pytest.raises(StoppedError):
        solve(market_split(slack=False), stop=stop, progress=lambda *at: stop.set())
    assert not process.is_running()


def test_a_crash_keeps_the_best_solution_so_far():
    process = the_next_process()

    def crash(stage, done, total):
        if "best" in stage and process.is_running():
            process.kill()

    solution = solve(market_split(slack=True), progress=crash)
    assert (solution.status, solution.verified) == ("feasible", True)
    assert "ended without an answer" in solution.notes[0]
    assert solve(WORKSHOP).verified


def test_threads_solve_at_once_without_mixing_their_answers():
    models = [replace(WORKSHOP, offset=float(offset)) for offset in range(12)]
    with ThreadPoolExecutor(3) as pool:
        found = [solution.objective for solution in pool.map(solve, models)]
    assert found == pytest.approx(range(36, 48))


def test_rows_are_written_out_and_long_ones_cut():
    model = linear([0] * 20, [(1, [-1, 2.5, -3] + [0] * 17, 4), (2, [1] * 20, 2)])
    assert row_condition(model, 0).formula == "1 <= -x0 + 2.5 x1 - 3 x2 <= 4"
    assert row_condition(model, 1).formula.endswith("x9 + ... (10 more terms) = 2")


def test_published_optima(shared_data):
    with (shared_data / "mps" / "OPTIMA.csv").open() as file:
        instances = list(csv.DictReader(file))
    assert len(instances) == 20
    for each in instances:
        model = read_model(shared_data / "mps" / each["file"])
        assert model.matrix.shape == (int(each["rows"]), int(each["cols"]))
        # Showing this one's conflict to be minimal takes longer than all the rest together.
        slow = "stein27" in each["file"]
        solution = solve(model, SolveOptions(seconds=5 if slow else 300))
        if each["published"] == "infeasible":
            assert solution.status == "infeasible", each
            assert solution.conflict.conditions
            assert solution.conflict.minimal or slow
        else:
            assert (solution.status, solution.verified) == ("optimal", True), each
            assert solution.objective == pytest.approx(float(each["published"]), rel=1e-8)
