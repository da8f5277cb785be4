import pyomo.environ as pyo


def build(tables, parameters):
    workload = tables["files_1"].set_index("ShiftID")
    wage = tables["files_2"].set_index("ShiftID")
    limits = tables["files_3"].set_index("ShiftID")

    m = pyo.ConcreteModel()
    m.SHIFTS = pyo.Set(initialize=limits.index.tolist())
    m.STAFF = pyo.Set(initialize=workload.columns.tolist())
    m.works = pyo.Var(m.SHIFTS, m.STAFF, domain=pyo.Binary)
    m.extra_work = pyo.Var(m.SHIFTS, domain=pyo.NonNegativeReals)
    m.extra_cost = pyo.Var(m.SHIFTS, domain=pyo.NonNegativeReals)

    m.excess = pyo.Objective(
        expr=sum(m.extra_work[s] + m.extra_cost[s] for s in m.SHIFTS), sense=pyo.minimize
    )
    m.one_shift = pyo.Constraint(
        m.STAFF, rule=lambda m, e: sum(m.works[s, e] for s in m.SHIFTS) == 1
    )
    m.covered = pyo.Constraint(m.SHIFTS, rule=lambda m, s: sum(m.works[s, e] for e in m.STAFF) >= 1)

    @m.Constraint(m.SHIFTS)
    def work_limit(m, s):
        total = sum(workload.at[s, e] * m.works[s, e] for e in m.STAFF)
        return total - m.extra_work[s] <= limits.at[s, "MaxWorkload"]

    @m.Constraint(m.SHIFTS)
    def cost_limit(m, s):
        total = sum(wage.at[s, e] * m.works[s, e] for e in m.STAFF)
        return total - m.extra_cost[s] <= limits.at[s, "MaxCost"]

    return m
