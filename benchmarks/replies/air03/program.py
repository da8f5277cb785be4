import pyomo.environ as pyo


def build(tables, parameters):
    cost = tables["pairing_costs"].set_index("pairing_id")["cost"].to_dict()
    covering = tables["pairing_flights"].groupby("flight_id")["pairing_id"].agg(list).to_dict()

    m = pyo.ConcreteModel()
    m.PAIRINGS = pyo.Set(initialize=list(cost))
    m.FLIGHTS = pyo.Set(initialize=list(covering))
    m.chosen = pyo.Var(m.PAIRINGS, domain=pyo.Binary)

    m.cost = pyo.Objective(expr=sum(cost[p] * m.chosen[p] for p in m.PAIRINGS), sense=pyo.minimize)
    m.flown_once = pyo.Constraint(
        m.FLIGHTS, rule=lambda m, f: sum(m.chosen[p] for p in covering[f]) == 1
    )

    return m
