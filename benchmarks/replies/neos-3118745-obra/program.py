import pyomo.environ as pyo


def build(tables, parameters):
    capacity = tables["files_1"].set_index("Subcontractor_ID")["Capacity"].to_dict()
    profit = tables["files_2"].set_index("Task_ID")
    effort = tables["files_3"].set_index("Task_ID")
    space = tables["files_4"].set_index("Task_ID")
    zones = tables["files_5"].set_index("Zone_ID")

    m = pyo.ConcreteModel()
    m.TASKS = pyo.Set(initialize=profit.index.tolist())
    m.FIRMS = pyo.Set(initialize=list(capacity))
    m.ZONES = pyo.Set(initialize=zones.index.tolist())
    m.award = pyo.Var(m.TASKS, m.FIRMS, domain=pyo.Binary)

    earned = sum(profit.at[t, str(f)] * m.award[t, f] for t in m.TASKS for f in m.FIRMS)
    m.forgone = pyo.Objective(expr=parameters["Y"] - earned, sense=pyo.minimize)

    @m.Constraint(m.TASKS)
    def one_firm(m, t):
        return sum(m.award[t, f] for f in m.FIRMS) <= 1

    @m.Constraint(m.FIRMS)
    def firm_capacity(m, f):
        return sum(effort.at[t, str(f)] * m.award[t, f] for t in m.TASKS) <= capacity[f]

    @m.Constraint(m.ZONES)
    def zone_limit(m, z):
        inside = range(zones.at[z, "Start_Task_ID"], zones.at[z, "End_Task_ID"] + 1)
        used = sum(space.at[t, str(f)] * m.award[t, f] for t in inside for f in m.FIRMS)
        return used <= zones.at[z, "Local_Resource_Limit"]

    return m
