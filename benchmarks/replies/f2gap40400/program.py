import pyomo.environ as pyo


def build(tables, parameters):
    salary = tables["files_1"].set_index("Employee_ID")["Salary"].to_dict()
    contribution = tables["files_2"].set_index("Employee_ID")
    threshold = tables["files_3"].set_index("Task_ID")["Threshold"].to_dict()

    m = pyo.ConcreteModel()
    m.PEOPLE = pyo.Set(initialize=list(salary))
    m.TASKS = pyo.Set(initialize=list(threshold))
    m.hire = pyo.Var(m.PEOPLE, domain=pyo.Binary)

    m.payroll = pyo.Objective(expr=sum(salary[p] * m.hire[p] for p in m.PEOPLE), sense=pyo.minimize)

    @m.Constraint(m.TASKS)
    def task_done(m, t):
        gives = contribution[f"Task_{t}"]
        return sum(amount * m.hire[p] for p, amount in gives.items() if amount) >= threshold[t]

    return m
