"""Bayesian optimisation: the program names points, which are evaluated and counted here."""

import numpy as np

from citeweave.discovery._domain import Dataset, Domain, Result
from citeweave.discovery._session import ModuleError, Session, checked
from citeweave.discovery.builtin._labelled import Array
from citeweave.discovery.builtin._programs import program_of
from citeweave.discovery.builtin.bayesian_optimisation import _objectives
from citeweave.discovery.builtin.bayesian_optimisation._objectives import BUDGET, Objective

_RANDOM_SEARCHES = 200


def _evaluate(objective: Objective, session: Session, rng: np.random.Generator) -> Result:
    dimensions = objective.dimensions
    searches = objective.regret(rng.random((_RANDOM_SEARCHES * BUDGET, dimensions)))
    trivial = float(np.median(searches.reshape(-1, BUDGET).min(axis=1)))
    # So that a value does not tell how near the minimum it is.
    scale, shift = rng.uniform(0.5, 2), rng.normal() * searches.std()
    answer = session.call("begin", dimensions=dimensions, budget=BUDGET)
    points = _in_the_cube(answer, "The first points", (None, dimensions))
    if not 1 <= len(points) <= BUDGET:
        raise ModuleError(f"There are {len(points)} first points, and the budget is 1 to {BUDGET}.")
    while len(points) < BUDGET:
        values = scale * objective.regret(points) + shift
        answer = session.call("propose", points=points, values=values)
        points = np.vstack([points, _in_the_cube(answer, "The next point", (dimensions,))])
    regret = max(float(objective.regret(points).min()), 0)
    return Result(regret, (trivial - regret) / (trivial + regret) if trivial + regret else 0)


def _in_the_cube(answer: object, what: str, shape: tuple[int | None, ...]) -> Array:
    points = checked(answer, what, shape)
    if (abs(points - 0.5) > 0.5 + 1e-9).any():
        raise ModuleError(f"{what} must lie in the unit cube, with each coordinate from 0 to 1.")
    return points


DOMAIN = Domain(
    name="bayesian_optimisation",
    goal=f"Minimise an unknown function on the unit cube with {BUDGET} evaluations. Its axes, "
    "bounds and scale change from run to run. The score is (t - r) / (t + r), where r is how far "
    "the best value found lies above the minimum, and t is the same for a typical random search.",
    metric="regret",
    modules=program_of(__file__, "design", "surrogate", "acquisition", "search"),
    fixed=program_of(__file__, "main"),
    datasets={
        "branin": Dataset("a formula: smooth valleys, 2 dimensions", _objectives.BRANIN),
        "ackley": Dataset("a formula: a rippled funnel, 5 dimensions", _objectives.ACKLEY),
        "hartmann": Dataset("a formula: four wells, 3 dimensions", _objectives.HARTMANN),
        "rosenbrock": Dataset("a formula: a bent ravine, 4 dimensions", _objectives.ROSENBROCK),
        "styblinski_tang": Dataset(
            "a formula: eight basins, 3 dimensions", _objectives.STYBLINSKI_TANG
        ),
    },
    evaluate=_evaluate,
    read_data=_objectives.read_trials,
)
