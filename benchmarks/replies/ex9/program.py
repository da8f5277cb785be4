import pyomo.environ as pyo


def build(tables, parameters):
    sides = ["top_edge", "right_edge", "bottom_edge", "left_edge"]
    ports = {
        piece: row.tolist()
        for piece, row in tables["numbers"].set_index("piece_id")[sides].iterrows()
    }
    n = parameters["n"]
    slots = [(r, c) for r in range(n) for c in range(n)]

    # A module fits a slot in those turns that put its exhaust ports, and no others, on the outside.
    fits = {slot: [] for slot in slots}
    for r, c in slots:
        outside = [r == 0, c == n - 1, r == n - 1, c == 0]
        for piece, marks in ports.items():
            for turn in range(4):
                turned = marks[turn:] + marks[:turn]
                if [mark == 0 for mark in turned] == outside:
                    fits[r, c].append(((r, c, piece, turn), turned))

    m = pyo.ConcreteModel()
    m.PLACINGS = pyo.Set(initialize=[key for slot in slots for key, _ in fits[slot]], dimen=4)
    m.place = pyo.Var(m.PLACINGS, domain=pyo.Binary)

    m.placed = pyo.Objective(expr=sum(m.place[key] for key in m.PLACINGS), sense=pyo.maximize)

    @m.Constraint(slots)
    def slot_filled(m, r, c):
        return sum(m.place[key] for key, _ in fits[r, c]) == 1

    @m.Constraint(list(ports))
    def module_once(m, piece):
        return sum(m.place[key] for key in m.PLACINGS if key[2] == piece) <= 1

    def showing(slot, side, channel):
        return [m.place[key] for key, turned in fits[slot] if turned[side] == channel]

    channels = sorted({mark for marks in ports.values() for mark in marks} - {0})
    joints = [((r, c), 1, (r, c + 1), 3) for r, c in slots if c + 1 < n]
    joints += [((r, c), 2, (r + 1, c), 0) for r, c in slots if r + 1 < n]
    m.ports_match = pyo.ConstraintList()
    for here, side, there, facing in joints:
        for channel in channels:
            ours, theirs = showing(here, side, channel), showing(there, facing, channel)
            if ours or theirs:
                m.ports_match.add(sum(ours) == sum(theirs))

    return m
