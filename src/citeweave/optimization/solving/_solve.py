import time
from citeweave.core.progress import silent
from citeweave.optimization.solving._records import Solution, SolveOptions
from citeweave.optimization.solving._runner import Runner
from citeweave.optimization.solving._prices import checked_prices
from citeweave.optimization.solving._verification import allowances, at_limits, snapped, verify


def solve(model, options=None, *, stop=None, progress=silent):
    options = options or SolveOptions()
    began = time.monotonic()
    attempt = Runner(began + options.seconds, stop, gap=options.gap).run(model)
    if attempt.values is None or attempt.status == "unbounded":
        return Solution(attempt.status)
    point = snapped(model, attempt.values)
    check = verify(model, point, attempt.objective)
    if not check.passed:
        return Solution("failed", verification=check)
    activities = model.matrix @ point
    low, high = at_limits(model.rows, activities, allowances(model, point))
    prices = None if attempt.duals is None else checked_prices(model, point, attempt.duals)
    return Solution(
        "optimal" if attempt.status == "optimal" else "feasible",
        objective=check.objective,
        bound=attempt.bound,
        values=point,
        activities=activities,
        binding=low | high,
        duals=prices and prices.duals,
        reduced_costs=prices and prices.reduced_costs,
        verification=check,
        seconds=time.monotonic() - began,
    )
