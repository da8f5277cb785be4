import pyomo.environ as pyo


def build(tables, parameters):
    price = tables["cases"].set_index("case_id")["deployment_cost"].to_dict()
    threshold = tables["requirements"].set_index("requirement_id")["coverage_threshold"].to_dict()
    helps = {need: [] for need in threshold}
    for link in tables["coverage"].itertuples():
        helps[link.requirement_id].append((link.case_id, link.coverage_value))

    m = pyo.ConcreteModel()
    m.MODULES = pyo.Set(initialize=list(price))
    m.NEEDS = pyo.Set(initialize=list(threshold))
    m.deploy = pyo.Var(m.MODULES, domain=pyo.Binary)

    m.cost = pyo.Objective(expr=sum(price[k] * m.deploy[k] for k in m.MODULES), sense=pyo.minimize)

    @m.Constraint(m.NEEDS)
    def satisfied(m, need):
        return sum(amount * m.deploy[k] for k, amount in helps[need]) >= threshold[need]

    return m
