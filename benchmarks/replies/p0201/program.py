import pyomo.environ as pyo


def build(tables, parameters):
    switching = (
        tables["transition_costs"].set_index(["shift", "state_in", "state_out"])["cost"].to_dict()
    )
    price = tables["initial_inventory_costs"].set_index("product_id")["unit_cost"].to_dict()
    last, step = parameters["n"], parameters["demand_interval"]
    rate = [parameters["prod_rate_1"], parameters["prod_rate_2"], parameters["prod_rate_3"]]

    m = pyo.ConcreteModel()
    m.INTERVALS = pyo.RangeSet(last)
    m.MODES = pyo.RangeSet(0, parameters["num_states"] - 1)
    m.ASSETS = pyo.Set(initialize=list(price))
    m.switch = pyo.Var(m.INTERVALS, m.MODES, m.MODES, domain=pyo.Binary)
    m.reserve = pyo.Var(
        m.ASSETS, domain=pyo.NonNegativeIntegers, bounds=(0, parameters["max_inventory"])
    )

    m.cost = pyo.Objective(
        expr=sum(cost * m.switch[key] for key, cost in switching.items())
        + sum(price[a] * m.reserve[a] for a in m.ASSETS),
        sense=pyo.minimize,
    )

    def ends_in(t, mode):
        return sum(m.switch[t, before, mode] for before in m.MODES)

    @m.Constraint(m.INTERVALS)
    def one_switch(m, t):
        return sum(ends_in(t, mode) for mode in m.MODES) == 1

    # The two clusters take turns, so a mode carries over to the interval after next.
    @m.Constraint(range(1, last - 1), m.MODES)
    def carry_over(m, t, mode):
        return ends_in(t, mode) == sum(m.switch[t + 2, mode, after] for after in m.MODES)

    @m.Constraint(range(step, last + 1, step), m.ASSETS)
    def liquidity(m, end, a):
        made = rate[a - 1] * sum(ends_in(t, a - 1) for t in range(1, end + 1))
        return m.reserve[a] + made >= parameters["demand_amount"] * (end // step)

    return m
