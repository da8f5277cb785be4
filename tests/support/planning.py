"""A small shipping problem, with the replies that a chat model would give for it."""

PROBLEM = (
    "We ship from two plants to two shops. No plant can send more than its capacity. "
    "Each shop must get its demand. A crate costs its plant's unit cost, plus a toll of 2. "
    "Minimise the total cost."
)
PLANTS = "plant,capacity,unit_cost\nLeeds,40,3\nHull,30,5\n"
SHOPS = "shop,demand\nYork,50\nDerby,40\n"
"""More than the plants can send."""
LP = "Maximize\n obj: 3 x + 2 y\nSubject To\n a: x + y <= 4\n b: x <= 3\nEnd\n"


def _part(name, sentence, **rest):
    return {"name": name, "meaning": name.replace("_", " "), "sentences": [sentence], **rest}


SPECIFICATION = {
    "sets": [
        _part("PLANTS", 1, table="plants", columns=["plant"]),
        _part("SHOPS", 1, table="shops", columns=["shop"]),
    ],
    "parameters": [
        _part("capacity", 2, table="plants", columns=["capacity"]),
        _part("unit_cost", 4, table="plants", columns=["unit_cost"]),
        _part("demand", 3, table="shops", columns=["demand"]),
        _part("toll", 4, value=2),
    ],
    "variables": [_part("ship", 1, over=["PLANTS", "SHOPS"], domain="continuous")],
    "objective": {"sense": "minimize", "meaning": "the total cost", "sentences": [5]},
    "constraints": [_part("supply", 2, over=["PLANTS"]), _part("need", 3, over=["SHOPS"])],
}
PROGRAM = """```python
import pyomo.environ as pyo

def build(tables, parameters):
    plants, shops = tables["plants"].set_index("plant"), tables["shops"].set_index("shop")
    P, S = list(plants.index), list(shops.index)
    m = pyo.ConcreteModel()
    m.ship = pyo.Var(P, S, domain=pyo.NonNegativeReals)
    m.supply = pyo.Constraint(
        P, rule=lambda m, p: sum(m.ship[p, s] for s in S) <= plants["capacity"][p]
    )
    m.need = pyo.Constraint(
        S, rule=lambda m, s: sum(m.ship[p, s] for p in P) >= shops["demand"][s]
    )
    m.cost = pyo.Objective(
        expr=sum((plants["unit_cost"][p] + parameters["toll"]) * m.ship[p, s] for p in P for s in S)
    )
    return m
```"""


def write_tables(folder):
    files = [folder / "plants.csv", folder / "shops.csv"]
    for file, text in zip(files, [PLANTS, SHOPS], strict=True):
        file.write_text(text)
    return files
