import pyomo.environ as pyo


def build(tables, parameters):
    demand = tables["demand"].set_index(["product_id", "period"])["demand"].to_dict()
    rates = tables["costs"].set_index(["product_id", "period"])
    last = parameters["num_periods"]

    m = pyo.ConcreteModel()
    m.ALLOYS = pyo.RangeSet(parameters["num_products"])
    m.PERIODS = pyo.RangeSet(last)
    m.cast = pyo.Var(m.ALLOYS, m.PERIODS, domain=pyo.NonNegativeReals)
    m.setup = pyo.Var(m.ALLOYS, m.PERIODS, domain=pyo.Binary)
    m.stock = pyo.Var(m.ALLOYS, m.PERIODS, domain=pyo.NonNegativeReals)
    m.backlog = pyo.Var(m.ALLOYS, m.PERIODS, domain=pyo.NonNegativeReals)

    m.cost = pyo.Objective(
        expr=sum(
            rate["production_cost"] * m.cast[key]
            + rate["setup_cost"] * m.setup[key]
            + rate["holding_cost"] * m.stock[key]
            + rate["backlog_cost"] * m.backlog[key]
            for key, rate in rates.iterrows()
        ),
        sense=pyo.minimize,
    )

    def position(a, t):
        return m.stock[a, t] - m.backlog[a, t] if t else 0

    @m.Constraint(m.ALLOYS, m.PERIODS)
    def balance(m, a, t):
        return position(a, t - 1) + m.cast[a, t] - position(a, t) == demand[a, t]

    @m.Constraint(m.ALLOYS, m.PERIODS)
    def throughput(m, a, t):
        return m.cast[a, t] <= parameters["capacities"][a - 1] * m.setup[a, t]

    @m.Constraint(m.PERIODS)
    def one_alloy(m, t):
        return sum(m.setup[a, t] for a in m.ALLOYS) <= 1

    @m.Constraint(m.ALLOYS)
    def settled(m, a):
        return m.stock[a, last] + m.backlog[a, last] == 0

    return m
