"""A transport problem with a million variables, end to end, against bare Pyomo and HiGHS.

Both sides start a fresh process, read the same tables and run the same program. Ours also checks
the solution and writes all that the user keeps.
"""

import json
import math
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile
from time import perf_counter

import numpy as np
import pandas as pd
import psutil

from citeweave.optimization.keeping import Source, save_source
from citeweave.optimization.problem import read_problem
from citeweave.optimization.specification import Specification

INTERFACES = ("appsi_highs", "highs")
WORDS = "Ship from plants to meet each market's demand at least cost. No plant exceeds its supply."
PROGRAM = """\
import pyomo.environ as pyo


def build(tables, parameters):
    plants, markets, routes = tables["plants"], tables["markets"], tables["routes"]
    supply = dict(zip(plants["plant"].tolist(), plants["supply"].tolist()))
    demand = dict(zip(markets["market"].tolist(), markets["demand"].tolist()))
    pairs = zip(routes["plant"].tolist(), routes["market"].tolist())
    cost = dict(zip(pairs, routes["cost"].tolist()))

    model = pyo.ConcreteModel()
    model.PLANTS = pyo.Set(initialize=list(supply))
    model.MARKETS = pyo.Set(initialize=list(demand))
    model.ship = pyo.Var(model.PLANTS, model.MARKETS, domain=pyo.NonNegativeReals)
    model.total = pyo.Objective(expr=sum(c * model.ship[route] for route, c in cost.items()))
    model.supply = pyo.Constraint(
        model.PLANTS, rule=lambda m, p: sum(m.ship[p, k] for k in demand) <= supply[p]
    )
    model.demand = pyo.Constraint(
        model.MARKETS, rule=lambda m, k: sum(m.ship[p, k] for p in supply) >= demand[k]
    )
    return model
"""
PEER = f"""\
import json, os, sys
from pathlib import Path
import pandas as pd
{PROGRAM}
tables = {{path.stem: pd.read_csv(path) for path in Path(sys.argv[1]).glob("*.csv")}}
model = build(tables, {{}})
pyo.assert_optimal_termination(pyo.SolverFactory(sys.argv[2]).solve(model))
print(json.dumps({{"objective": pyo.value(model.total)}}), flush=True)
os._exit(0)  # Our sandbox does not wait for the model to be freed either.
"""


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int
    result: dict


def save_transport(side: int, folder: Path) -> Path:
    """Plants and markets lie at random on a map, and a route costs about its length."""
    dice = np.random.default_rng(0)
    plants, markets = ([f"{kind}{n:04}" for n in range(side)] for kind in "PM")
    here, there = dice.uniform(0, 1000, (2, side, 2))
    cost = np.linalg.norm(here[:, None] - there, axis=2) * dice.uniform(0.9, 1.3, (side, side))
    tables = {
        "plants": {"plant": plants, "supply": dice.integers(80, 200, side)},
        "markets": {"market": markets, "demand": dice.integers(50, 150, side)},
        "routes": {
            "plant": np.repeat(plants, side),
            "market": np.tile(markets, side),
            "cost": (5 + cost.ravel()).round(2),
        },
    }
    (folder / "tables").mkdir()
    for name, columns in tables.items():
        pd.DataFrame(columns).to_csv(folder / "tables" / f"{name}.csv", index=False)
    problem = read_problem(WORDS, [folder / "tables"])
    save_source(Source(problem, _specification(), PROGRAM, {}), folder / "saved")
    return folder / "saved"


def _specification() -> Specification:
    def part(name: str, **fields: object) -> dict:
        return {"name": name, "meaning": name.lower(), "sentences": [1, 2], **fields}

    return Specification(
        sets=[part(f"{s.upper()}S", table=f"{s}s", columns=[s]) for s in ("plant", "market")],
        parameters=[part("cost", table="routes", columns=["cost"])],
        variables=[part("ship", over=["PLANTS", "MARKETS"], domain="continuous")],
        objective={"sense": "minimize", "meaning": "total cost", "sentences": [1]},
        constraints=[part("supply", over=["PLANTS"]), part("demand", over=["MARKETS"])],
    )


def _run(*arguments: object) -> Run:
    """Memory is that of the whole tree of processes, sampled ten times a second."""
    with TemporaryFile() as output, TemporaryFile() as errors:
        start, peak = perf_counter(), 0
        process = psutil.Popen([sys.executable, *map(str, arguments)], stdout=output, stderr=errors)
        while process.poll() is None:
            with suppress(psutil.Error):
                tree = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in tree))
                process.wait(0.1)
        seconds = perf_counter() - start
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise RuntimeError(f"A run failed: {errors.read().decode()[-2000:]}")
        return Run(seconds, peak, json.load(output))


def measure(side: int = 1000, rounds: int = 1) -> str:
    runs: dict[str, list[Run]] = {name: [] for name in ("citeweave", *INTERFACES)}
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        saved = save_transport(side, folder)
        for number in range(rounds):
            places = ("--library", folder / "library", "--out", folder / f"solved{number}")
            runs["citeweave"].append(_run("-m", "citeweave", "optimize", saved, "--json", *places))
            for interface in INTERFACES:
                runs[interface].append(_run("-c", PEER, folder / "tables", interface))
    ours = runs["citeweave"][0].result
    optima = [run.result["objective"] for each in runs.values() for run in each]
    if not (ours["verified"] and all(math.isclose(v, optima[0], rel_tol=1e-6) for v in optima)):
        raise RuntimeError(f"The optima differ, or ours is not verified: {optima}")
    seconds = {name: median(run.seconds for run in each) for name, each in runs.items()}
    faster = min(INTERFACES, key=seconds.__getitem__)
    return "\n".join(
        [
            f"{side**2:,} variables: {seconds['citeweave'] / seconds[faster]:.2f} of the time of "
            f"Pyomo with {faster}, for the same optimum of {optima[0]:,.2f}\n",
            "| Run | Seconds | Peak MiB |",
            "|---|---|---|",
            *(
                f"| {name} | {seconds[name]:.1f} | {max(r.peak_bytes for r in each) >> 20:,} |"
                for name, each in runs.items()
            ),
        ]
    )


if __name__ == "__main__":
    print(measure(*map(int, sys.argv[1:])))
