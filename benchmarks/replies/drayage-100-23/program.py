import pyomo.environ as pyo


def build(tables, parameters):
    listed = tables["assignment_costs"].set_index(["order_id", "chassis_id"])["cost"].to_dict()
    window = tables["time_bounds"].set_index("time_id")
    grouped = tables["order_groups"]["order_id"].tolist()
    baseline = parameters["baseline_assignment_cost"]

    m = pyo.ConcreteModel()
    m.ORDERS = pyo.RangeSet(0, parameters["N"] - 1)
    m.CHASSIS = pyo.RangeSet(0, parameters["M"] - 1)
    m.EVENTS = pyo.Set(initialize=window.index.tolist())
    m.pair = pyo.Var(m.ORDERS, m.CHASSIS, domain=pyo.Binary)
    m.time = pyo.Var(
        m.EVENTS, bounds=lambda m, e: (window.at[e, "lower_bound"], window.at[e, "upper_bound"])
    )

    m.cost = pyo.Objective(
        expr=sum(listed.get((o, c), baseline) * m.pair[o, c] for o in m.ORDERS for c in m.CHASSIS),
        sense=pyo.minimize,
    )
    m.order_covered = pyo.Constraint(
        m.ORDERS, rule=lambda m, o: sum(m.pair[o, c] for c in m.CHASSIS) == 1
    )
    m.chassis_used = pyo.Constraint(
        m.CHASSIS, rule=lambda m, c: sum(m.pair[o, c] for o in m.ORDERS) == 1
    )

    m.time_gap = pyo.ConstraintList()
    for rule in tables["pair_time_link_rules"].itertuples():
        gap = m.time[rule.time_to] - m.time[rule.time_from]
        kept = rule.fixed_choice_coefficient * m.pair[rule.order_id, rule.order_id]
        switched = (
            parameters["pair_time_link_big_m"] * m.pair[rule.order_id, rule.chassis_alternative]
        )
        m.time_gap.add(gap + kept - switched >= rule.rhs)

    m.group_limit = pyo.ConstraintList()
    for rule in tables["chassis_time_rules"].itertuples():
        taken = sum(m.pair[o, rule.chassis_id] for o in grouped)
        m.group_limit.add(
            m.time[rule.time_id] + rule.assignment_coefficient * taken
            >= parameters["chassis_time_default_rhs"]
        )

    return m
