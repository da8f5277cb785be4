"""A small planning problem, with the replies of a chat model that gets it right."""

WORDS = (
    "A bakery decides how many trays of each product to bake. "
    "It wants the largest profit. "
    "The oven has 40 hours. "
    "No product may exceed its demand. "
    "Each product has a least number of trays that was promised."
)
PRODUCTS = "product,profit,hours,demand,promised\nbread,30,2,12,2\ncake,70,5,6,1\nbuns,10,1,20,3\n"
# Bread earns most for an hour (12 trays, 24 hours), buns are promised (3), and cake takes the rest.
BEST = 12 * 30 + 3 * 10 + 13 / 5 * 70

SPECIFICATION = {
    "sets": [
        {
            "name": "PRODUCTS",
            "meaning": "what can be baked",
            "sentences": [1],
            "table": "products",
            "columns": ["product"],
        }
    ],
    "parameters": [
        {"name": "oven_hours", "meaning": "oven time", "sentences": [3], "value": 40},
        *(
            {"name": name, "meaning": name, "sentences": [at], "table": "products"}
            | {"columns": [name]}
            for name, at in [("profit", 2), ("hours", 3), ("demand", 4), ("promised", 5)]
        ),
    ],
    "variables": [
        {
            "name": "bake",
            "meaning": "trays baked",
            "sentences": [1],
            "over": ["PRODUCTS"],
            "domain": "continuous",
        }
    ],
    "objective": {"sense": "maximize", "meaning": "profit", "sentences": [2]},
    "constraints": [
        {"name": "oven", "meaning": "oven time", "sentences": [3]},
        {"name": "sell", "meaning": "demand", "sentences": [4], "over": ["PRODUCTS"]},
        {"name": "promise", "meaning": "promises", "sentences": [5], "over": ["PRODUCTS"]},
    ],
}

PROGRAM = """\
import pyomo.environ as pyo


def build(tables, parameters):
    products = tables["products"].set_index("product")
    m = pyo.ConcreteModel()
    m.PRODUCTS = pyo.Set(initialize=list(products.index))
    m.bake = pyo.Var(m.PRODUCTS, domain=pyo.NonNegativeReals)
    m.total = pyo.Objective(
        expr=sum(products["profit"][p] * m.bake[p] for p in m.PRODUCTS), sense=pyo.maximize
    )
    used = sum(products["hours"][p] * m.bake[p] for p in m.PRODUCTS)
    m.oven = pyo.Constraint(expr=used <= parameters["oven_hours"])
    m.sell = pyo.Constraint(m.PRODUCTS, rule=lambda m, p: m.bake[p] <= products["demand"][p])
    m.promise = pyo.Constraint(m.PRODUCTS, rule=lambda m, p: m.bake[p] >= products["promised"][p])
    return m
"""


def reply(*replacements):
    """The program in a fenced block, with each (old, new) pair replaced."""
    program = PROGRAM
    for old, new in replacements:
        assert old in program
        program = program.replace(old, new)
    return f"Here is the model.\n```python\n{program}```\n"


def write_tables(folder, products=PRODUCTS):
    folder.mkdir(exist_ok=True)
    (folder / "products.csv").write_text(products)
    return folder
