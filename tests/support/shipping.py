"""A small shipping problem, as a saved source and as the arrays that its program builds."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from citeweave.core.tables import Table
from citeweave.optimization.keeping import Source
from citeweave.optimization.linear import Axis, Group, LinearModel
from citeweave.optimization.problem import Problem
from citeweave.optimization.specification import Specification

SENTENCES = [
    "We ship from our plants to York and Hull at the lowest cost.",
    "No plant may ship more than its capacity.",
    "Each town must get its demand.",
    "Each load also pays a toll of 1.",
]
PROGRAM = """\
import pyomo.environ as pyo


def build(tables, parameters):
    plants, routes = tables["plants"], tables["routes"]
    cost = {(r.plant, r.town): r.cost for r in routes.itertuples()}
    cap = dict(zip(plants["plant"], plants["capacity"]))
    demand = parameters["demand"]
    m = pyo.ConcreteModel()
    m.PLANTS = pyo.Set(initialize=list(plants["plant"]))
    m.TOWNS = pyo.Set(initialize=list(demand))
    m.ship = pyo.Var(m.PLANTS, m.TOWNS, domain=pyo.NonNegativeReals)
    m.total = pyo.Objective(
        expr=sum((cost[p, t] + parameters["toll"]) * m.ship[p, t] for p, t in cost)
    )

    @m.Constraint(m.PLANTS)
    def capacity(m, p):
        return sum(m.ship[p, t] for t in m.TOWNS) <= cap[p]

    m.supply = pyo.ConstraintList()
    for t, wanted in demand.items():
        m.supply.add(sum(m.ship[p, t] for p in m.PLANTS) >= wanted)
    return m
"""


def part(name, meaning, sentence, **more):
    return {"name": name, "meaning": meaning, "sentences": [sentence], **more}


SPECIFICATION = Specification(
    sets=[
        part("PLANTS", "The plants", 1, table="plants", columns=["plant"]),
        part("TOWNS", "The towns", 1, members=["York", "Hull"]),
    ],
    parameters=[
        part("cap", "What a plant can make", 2, table="plants", columns=["capacity"]),
        part("demand", "What a town needs", 3),
        part("toll", "The toll for a load", 4, value=1),
    ],
    variables=[part("ship", "Loads sent", 1, over=["PLANTS", "TOWNS"], domain="continuous")],
    objective={"sense": "minimize", "meaning": "The cost of shipping", "sentences": [1]},
    constraints=[
        part("capacity", "A plant ships at most its capacity", 2, over=["PLANTS"]),
        part("supply", "A town gets its demand", 3, over=["TOWNS"]),
    ],
)
ROUTES = [["Leeds", "Leeds", "Derby", "Derby"], ["York", "Hull", "York", "Hull"]]


def source():
    frames = {
        "plants": pd.DataFrame({"plant": ["Leeds", "Derby"], "capacity": [40, 60]}),
        "routes": pd.DataFrame({"plant": ROUTES[0], "town": ROUTES[1], "cost": [1, 2, 5, 4.5]}),
    }
    given = {"demand": {"York": 30, "Hull": 25}}
    problem = Problem(
        name="shipping",
        text=" ".join(SENTENCES),
        sentences=SENTENCES,
        parameters=given,
        tables={name: Table(name, frame) for name, frame in frames.items()},
        descriptions={"plants": "One row a plant."},
        warnings=[],
    )
    return Source(problem, SPECIFICATION, PROGRAM, given | {"toll": 1})


def model(york=30, sense="minimize", integer=False):
    """At best, Leeds ships 30 to York and 10 to Hull, and Derby 15 to Hull, for 172.5."""
    matrix = [[1, 1, 0, 0], [0, 0, 1, 1], [1, 0, 1, 0], [0, 1, 0, 1]]
    ship = Group("ship", 4, ROUTES, ["PLANTS", "TOWNS"])
    families = [Group("capacity", 2, [["Leeds", "Derby"]]), Group("supply", 2, [["York", "Hull"]])]
    lower, upper = [-np.inf, -np.inf, york, 25], [40, 60, np.inf, np.inf]
    return LinearModel(
        name="shipping",
        sense=sense,
        cost=np.array([2, 3, 6, 5.5]),
        offset=0.0,
        matrix=csr_array(np.array(matrix, dtype=float)),
        variables=Axis([ship], np.zeros(4), np.full(4, np.inf)),
        rows=Axis(families, np.array(lower), np.array(upper)),
        integer=np.full(4, integer),
    )
