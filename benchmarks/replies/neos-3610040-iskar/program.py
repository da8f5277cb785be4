import pyomo.environ as pyo


def build(tables, parameters):
    highest = tables["files_1"].set_index("column_1")["column_2"].to_dict()
    price = tables["files_3"].set_index("column_1")["column_2"].to_dict()

    m = pyo.ConcreteModel()
    m.NODES = pyo.Set(initialize=list(highest))
    m.COMPRESSORS = pyo.Set(initialize=list(price))
    m.pressure = pyo.Var(m.NODES, bounds=lambda m, n: (0, highest[n]))
    m.running = pyo.Var(m.COMPRESSORS, domain=pyo.Binary)

    m.cost = pyo.Objective(
        expr=parameters["C_fixed"] + sum(price[c] * m.running[c] for c in m.COMPRESSORS),
        sense=pyo.minimize,
    )

    m.pressure_drop = pyo.ConstraintList()
    for segment in tables["files_2"].itertuples():
        rise = m.pressure[segment.column_2] - m.pressure[segment.column_1]
        has_compressor = segment.column_3 in price
        boost = segment.column_4 * m.running[segment.column_3] if has_compressor else 0
        m.pressure_drop.add(rise - boost <= segment.column_5)

    m.continuity = pyo.ConstraintList()
    for joint in tables["files_4"].itertuples():
        m.continuity.add(m.pressure[joint.column_2] <= m.pressure[joint.column_1])

    return m
