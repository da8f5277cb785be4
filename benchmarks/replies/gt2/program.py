import pyomo.environ as pyo


def build(tables, parameters):
    owned = tables["files_1"].set_index("VehicleID")["Quantity"].to_dict()
    price = tables["files_2"].set_index("VehicleID")
    load = tables["files_3"].set_index("VehicleID")
    needed = tables["files_4"].set_index("LocationID")["RequiredQuantity"].to_dict()

    m = pyo.ConcreteModel()
    m.TYPES = pyo.Set(initialize=list(owned))
    m.PLACES = pyo.Set(initialize=list(needed))
    m.send = pyo.Var(m.TYPES, m.PLACES, domain=pyo.NonNegativeIntegers)

    m.cost = pyo.Objective(
        expr=sum(price.at[v, str(p)] * m.send[v, p] for v in m.TYPES for p in m.PLACES),
        sense=pyo.minimize,
    )
    m.fleet_size = pyo.Constraint(
        m.TYPES, rule=lambda m, v: sum(m.send[v, p] for p in m.PLACES) <= owned[v]
    )
    m.delivery = pyo.Constraint(
        m.PLACES,
        rule=lambda m, p: sum(load.at[v, str(p)] * m.send[v, p] for v in m.TYPES) >= needed[p],
    )

    return m
