import pyomo.environ as pyo


def build(tables, parameters):
    output = tables["files_1"].set_index("column_1")["column_2"].to_dict()
    building = tables["files_2"].set_index("column_1")["column_2"].to_dict()
    inbound = tables["files_3"].set_index("column_1")
    outbound = tables["files_4"].set_index("column_1")
    demand = tables["files_5"].set_index("column_1")["column_2"].to_dict()

    m = pyo.ConcreteModel()
    m.PLANTS = pyo.Set(initialize=list(output))
    m.HUBS = pyo.Set(initialize=list(building))
    m.CUSTOMERS = pyo.Set(initialize=list(demand))
    m.built = pyo.Var(m.HUBS, domain=pyo.Binary)
    m.supply = pyo.Var(m.PLANTS, m.HUBS, domain=pyo.NonNegativeIntegers)
    m.deliver = pyo.Var(m.HUBS, m.CUSTOMERS, domain=pyo.NonNegativeIntegers)

    m.cost = pyo.Objective(
        expr=sum(building[h] * m.built[h] for h in m.HUBS)
        + sum(inbound.at[p, h] * m.supply[p, h] for p, h in m.supply)
        + sum(outbound.at[h, c] * m.deliver[h, c] for h, c in m.deliver),
        sense=pyo.minimize,
    )
    m.hub_count = pyo.Constraint(expr=sum(m.built[h] for h in m.HUBS) == parameters["N3"])

    @m.Constraint(m.PLANTS)
    def plant_capacity(m, p):
        return sum(m.supply[p, h] for h in m.HUBS) <= output[p]

    @m.Constraint(m.HUBS)
    def pass_through(m, h):
        return sum(m.supply[p, h] for p in m.PLANTS) == sum(m.deliver[h, c] for c in m.CUSTOMERS)

    @m.Constraint(m.PLANTS, m.HUBS)
    def only_if_built(m, p, h):
        return m.supply[p, h] <= output[p] * m.built[h]

    @m.Constraint(m.CUSTOMERS)
    def meet_demand(m, c):
        return sum(m.deliver[h, c] for h in m.HUBS) >= demand[c]

    return m
