"""Which solvers there are."""

from functools import cache

from citeweave.core.errors import SolverError
from citeweave.optimization.solving._process import solver_process
from citeweave.optimization.solving._records import HIGHS


def check_solver(name: str) -> None:
    """Raise SolverError, naming those that are available, unless this one is."""
    _check(name.strip().lower())


@cache
def _check(name: str) -> None:
    if name == HIGHS:
        return
    with solver_process("others") as process:
        *_, reply = process.ask({"find": name})
    if reply["status"] != "found":
        available = ", ".join([HIGHS, *reply.get("available", [])])
        raise SolverError(
            f"The solver {name!r} is not installed, or Pyomo cannot use it for linear models. "
            f"Install it, or choose from those available: {available}."
        )
