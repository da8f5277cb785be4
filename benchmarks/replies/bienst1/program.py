import pyomo.environ as pyo


def build(tables, parameters):
    lanes = tables["arcs"].set_index("arc_id")
    degree = tables["degree_requirements"].set_index("node_id")
    wanted = tables["demands"].set_index(["commodity_id", "node_id"])["net_inflow"].to_dict()
    room = (
        tables["capacity_multipliers"]
        .set_index(["commodity_id", "arc_id"])["capacity_multiplier"]
        .to_dict()
    )
    leaving = lanes.groupby("from_node").groups
    entering = lanes.groupby("to_node").groups

    m = pyo.ConcreteModel()
    m.SITES = pyo.Set(initialize=tables["nodes"]["node_id"].tolist())
    m.STREAMS = pyo.Set(initialize=tables["commodities"]["commodity_id"].tolist())
    m.LANES = pyo.Set(initialize=lanes.index.tolist())
    m.flow = pyo.Var(list(room), domain=pyo.NonNegativeReals)

    def extent(m, a):
        return lanes.at[a, "x_lb"], lanes.at[a, "x_ub"]

    is_whole = lanes["x_decision_type"] == "integer"
    m.opened_whole = pyo.Var(lanes.index[is_whole].tolist(), domain=pyo.Integers, bounds=extent)
    m.opened_part = pyo.Var(lanes.index[~is_whole].tolist(), bounds=extent)
    opened = {a: m.opened_whole[a] if is_whole[a] else m.opened_part[a] for a in m.LANES}
    m.peak = pyo.Var(domain=pyo.NonNegativeReals)

    m.congestion = pyo.Objective(expr=m.peak, sense=pyo.minimize)

    def carried(streams, arcs):
        return sum(m.flow[k, a] for k in streams for a in arcs if (k, a) in room)

    @m.Constraint(m.SITES)
    def lanes_out(m, s):
        return sum(opened[a] for a in leaving[s]) == degree.at[s, "required_outgoing"]

    @m.Constraint(m.SITES)
    def lanes_in(m, s):
        return sum(opened[a] for a in entering[s]) == degree.at[s, "required_incoming"]

    @m.Constraint(list(wanted))
    def receipts(m, k, s):
        return carried([k], entering[s]) - carried([k], leaving[s]) == wanted[k, s]

    @m.Constraint(list(room))
    def lane_room(m, k, a):
        return m.flow[k, a] <= room[k, a] * opened[a]

    @m.Constraint(m.LANES)
    def below_peak(m, a):
        return carried(m.STREAMS, [a]) <= m.peak

    return m
