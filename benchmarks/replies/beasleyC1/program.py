import pyomo.environ as pyo


def build(tables, parameters):
    links = tables["arcs"]
    fee = tables["costs"].set_index("arc_id")["fixed_cost"].to_dict()
    surplus = tables["flow_balance"].set_index("node_id")["flow_balance"].to_dict()
    leaving = links.groupby("start_node")["arc_id"].agg(list).to_dict()
    entering = links.groupby("end_node")["arc_id"].agg(list).to_dict()

    m = pyo.ConcreteModel()
    m.SITES = pyo.Set(initialize=list(surplus))
    m.LINKS = pyo.Set(initialize=links["arc_id"].tolist())
    m.flow = pyo.Var(m.LINKS, domain=pyo.NonNegativeReals)
    m.active_link = pyo.Var(m.LINKS, domain=pyo.Binary)

    m.fees = pyo.Objective(expr=sum(fee[a] * m.active_link[a] for a in m.LINKS), sense=pyo.minimize)

    @m.Constraint(m.SITES)
    def balance(m, s):
        sent = sum(m.flow[a] for a in leaving.get(s, []))
        received = sum(m.flow[a] for a in entering.get(s, []))
        return sent - received == surplus[s]

    @m.Constraint(m.LINKS)
    def capacity(m, a):
        return m.flow[a] <= parameters["capacity_per_arc"] * m.active_link[a]

    return m
