import pyomo.environ as pyo


def build(tables, parameters):
    heat = tables["files_3"].set_index("processing work orders")["waste heat"].to_dict()
    allowed = tables["files_1"].set_index("processing work orders/CNC machine tools")
    machines = {
        int(order.removeprefix("X")): [int(tool) for tool, mark in row.items() if mark == 1]
        for order, row in allowed.iterrows()
    }
    vented = {
        main: [tuple(map(int, cell.strip("()").split())) for cell in row.dropna()]
        for main, row in tables["files_2"].set_index("column_1").iterrows()
    }

    m = pyo.ConcreteModel()
    m.ORDERS = pyo.Set(initialize=list(heat))
    m.MAINS = pyo.Set(initialize=list(vented))
    m.assign = pyo.Var([(o, k) for o in heat for k in machines[o]], domain=pyo.Binary)
    m.peak = pyo.Var(domain=pyo.NonNegativeReals)

    m.hottest = pyo.Objective(expr=m.peak, sense=pyo.minimize)

    @m.Constraint(m.ORDERS)
    def one_machine(m, o):
        return sum(m.assign[o, k] for k in machines[o]) == 1

    @m.Constraint(m.MAINS)
    def below_peak(m, main):
        return sum(heat[o] * m.assign[o, k] for o, k in vented[main] if k in machines[o]) <= m.peak

    return m
