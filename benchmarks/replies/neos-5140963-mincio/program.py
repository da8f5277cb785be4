import pyomo.environ as pyo


def build(tables, parameters):
    stops = tables["files_1"]["location_id"].tolist()
    distance = tables["files_2"].set_index("From/To")
    depot, customers = stops[0], stops[1:]
    legs = [(a, b) for a in stops for b in stops if a != b]

    m = pyo.ConcreteModel()
    m.drive = pyo.Var(legs, domain=pyo.Binary)
    m.parcels = pyo.Var([(a, b) for a, b in legs if b != depot], domain=pyo.NonNegativeReals)

    m.length = pyo.Objective(
        expr=sum(distance.at[a, str(b)] * m.drive[a, b] for a, b in legs), sense=pyo.minimize
    )

    @m.Constraint(stops)
    def leave_once(m, a):
        return sum(m.drive[a, b] for b in stops if b != a) == 1

    @m.Constraint(stops)
    def arrive_once(m, b):
        return sum(m.drive[a, b] for a in stops if a != b) == 1

    # Each customer keeps one parcel from the depot, which a separate loop could never get.
    @m.Constraint(customers)
    def drop_one(m, c):
        brought = sum(m.parcels[a, c] for a in stops if a != c)
        return brought - sum(m.parcels[c, b] for b in customers if b != c) == 1

    @m.Constraint(list(m.parcels))
    def on_board(m, a, b):
        return m.parcels[a, b] <= len(customers) * m.drive[a, b]

    return m
