import pyomo.environ as pyo


def build(tables, parameters):
    fixed = tables["files_1"].set_index("Factory_ID")
    freight = tables["files_2"].set_index("Factory_ID")
    supply = tables["files_3"].set_index("Factory_ID")["Supply"].to_dict()
    demand = tables["files_4"].set_index("Customer_ID")["Demand"].to_dict()

    m = pyo.ConcreteModel()
    m.FACTORIES = pyo.Set(initialize=list(supply))
    m.CUSTOMERS = pyo.Set(initialize=list(demand))
    m.ship = pyo.Var(m.FACTORIES, m.CUSTOMERS, domain=pyo.NonNegativeReals)
    m.opened = pyo.Var(m.FACTORIES, m.CUSTOMERS, domain=pyo.Binary)

    m.cost = pyo.Objective(
        expr=sum(
            fixed.at[f, str(c)] * m.opened[f, c] + freight.at[f, str(c)] * m.ship[f, c]
            for f in m.FACTORIES
            for c in m.CUSTOMERS
        ),
        sense=pyo.minimize,
    )

    @m.Constraint(m.FACTORIES)
    def ship_all(m, f):
        return sum(m.ship[f, c] for c in m.CUSTOMERS) == supply[f]

    @m.Constraint(m.CUSTOMERS)
    def meet_demand(m, c):
        return sum(m.ship[f, c] for f in m.FACTORIES) == demand[c]

    @m.Constraint(m.FACTORIES, m.CUSTOMERS)
    def only_if_opened(m, f, c):
        return m.ship[f, c] <= min(supply[f], demand[c]) * m.opened[f, c]

    return m
