import pyomo.environ as pyo


def build(tables, parameters):
    demand = tables["files_1"].sort_values("id")["demand"].tolist()
    end = len(demand)

    # A plan is a chain of steady runs, each held at the peak demand of its periods.
    level = {(a, b): max(demand[a:b]) for a in range(end) for b in range(a + 1, end + 1)}
    runs = [run for run, peak in level.items() if peak <= parameters["M"]]

    m = pyo.ConcreteModel()
    m.RUNS = pyo.Set(initialize=runs, dimen=2)
    m.steady = pyo.Var(m.RUNS, domain=pyo.Binary)

    m.generated = pyo.Objective(
        expr=sum(level[a, b] * (b - a) * m.steady[a, b] for a, b in runs), sense=pyo.minimize
    )

    @m.Constraint(range(end))
    def chained(m, t):
        starting = sum(m.steady[t, b] for b in range(t + 1, end + 1) if (t, b) in m.RUNS)
        ending = sum(m.steady[a, t] for a in range(t) if (a, t) in m.RUNS)
        return starting - ending == (1 if t == 0 else 0)

    m.few_changes = pyo.Constraint(
        expr=sum(m.steady[a, b] for a, b in runs if a > 0) <= parameters["K"]
    )

    return m
