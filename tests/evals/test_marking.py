from itertools import combinations

import pytest

from citeweave.evals.metrics import pass_at
from citeweave.evals.modelling import Attempt, Reference, mark


def solved(objective, status="optimal", **more):
    return Attempt(**{"status": status, "objective": objective, "verified": True} | more)


@pytest.mark.parametrize("right", range(6))
@pytest.mark.parametrize("k", [1, 2, 5])
def test_pass_at_k_is_the_share_of_all_draws_that_hold_a_right_sample(k, right):
    draws = [min(draw) < right for draw in combinations(range(5), k)]
    assert pass_at(k, 5, right) == pytest.approx(sum(draws) / len(draws))


@pytest.mark.parametrize(
    ("written", "near", "far"),
    [
        (2_000_000, 2_000_001.9, 2_000_002.1),
        (" -40.5 ", -40.50004, 40.5),
        (0.001, 0.0010000009, 0.0010005),
        ("0.0", -9e-7, 2e-6),
        (12.35, 12.35001, 12.347),
    ],
)
def test_the_tolerance_is_relative_except_at_zero(written, near, far):
    reference = Reference.read(written)
    assert (mark(solved(near), reference), mark(solved(far), reference)) == ("right", "modelling")


@pytest.mark.parametrize(
    ("written", "near", "far"),
    [("12.35", 12.347, 12.344), ("0.4", 0.4, 0.42), ("7.00", 7, 7.004), ("1200", 1200, 1201)],
)
def test_only_a_reference_with_two_decimals_may_have_been_rounded(written, near, far):
    reference = Reference.read(written, may_be_rounded=True)
    assert (mark(solved(near), reference), mark(solved(far), reference)) == ("right", "modelling")


@pytest.mark.parametrize("written", ["nan", "inf", None, "", "about 3", True])
def test_what_is_no_optimum_is_refused(written):
    with pytest.raises(ValueError, match=r"optimum|float"):
        Reference.read(written)


@pytest.mark.parametrize(
    ("attempt", "written", "expected"),
    [
        (Attempt(status="infeasible"), "Impossible", "right"),
        (Attempt(status="infeasible"), 0, "modelling"),
        (Attempt(status="unbounded"), "infeasible", "modelling"),
        (Attempt(status="failed", failure="execution"), "infeasible", "execution"),
        (Attempt(status="failed", failure="solver"), 10, "execution"),
        (Attempt(status="failed", failure="check", objective=10), 10, "check"),
        (Attempt(status="time_limit"), "infeasible", "time_out"),
        (solved(0), "infeasible", "modelling"),
        (solved(10, verified=False), 10, "check"),
        (solved(10, "feasible", bound=8), 10, "right"),
        (solved(12, "feasible", bound=8), 10, "time_out"),
        (solved(12, "feasible", bound=11), 10, "modelling"),
        (solved(9, "feasible", bound=8), 10, "modelling"),
        (solved(9, "feasible", sense="maximize"), 10, "time_out"),
        (solved(9, "feasible", sense="minimize"), 10, "modelling"),
    ],
)
def test_each_failure_has_its_kind(attempt, written, expected):
    assert mark(attempt, Reference.read(written)) == expected
