import shutil

import pytest

from citeweave.core.errors import SolverError
from citeweave.optimization.solving import SolveOptions, check_solver, solve
from tests.conftest import unavailable
from tests.support.linear_models import INF, drawn, linear, market_split


@pytest.fixture(params=[("glpk", "glpsol"), ("cbc", "cbc")], ids=["glpk", "cbc"])
def solver(request):
    name, program = request.param
    if not shutil.which(program):
        unavailable(f"{program} is not installed")
    return name


@pytest.mark.parametrize("integers", [False, True])
def test_they_agree_with_highs(solver, integers):
    for seed in range(15):
        model = drawn(seed, integers=integers)
        ours, theirs = solve(model), solve(model, SolveOptions(solver))
        assert (theirs.solver, theirs.status) == (solver, ours.status), seed
        assert theirs.objective == pytest.approx(ours.objective)
        if ours.duals is not None and not ours.notes:
            assert theirs.duals == pytest.approx(ours.duals, abs=1e-6)


def test_the_time_limit_is_passed_on(solver):
    solution = solve(market_split(slack=True), SolveOptions(solver, seconds=1))
    assert (solution.status, solution.verified) == ("feasible", True)


def test_a_leak_through_a_big_m_is_mended(solver):
    rows = [(0.5, [1, 1, 0], INF), (-INF, [1, 0, -1e7], 0)]
    model = linear([1, 50, 1000], rows, [(0, INF), (0, INF), (0, 1)], integer=[2])
    solution = solve(model, SolveOptions(solver))
    assert (solution.status, solution.objective) == ("optimal", pytest.approx(25, rel=1e-9))


@pytest.mark.parametrize("name", ["nonesuch", "true", ""])
def test_a_missing_solver_names_those_available(name):
    with pytest.raises(SolverError, match="available: highs"):
        check_solver(name)


def test_the_setting_chooses_the_default(monkeypatch):
    monkeypatch.setenv("CITEWEAVE_SOLVER", "glpk")
    assert SolveOptions().solver == "glpk"
