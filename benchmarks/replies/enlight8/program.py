import pyomo.environ as pyo


def build(tables, parameters):
    lit = tables["grid"].set_index("cell_id")["initial_state"].to_dict()
    toggled_by = tables["move_effects"].groupby("cell_id")["move_id"].agg(list).to_dict()

    m = pyo.ConcreteModel()
    m.CELLS = pyo.Set(initialize=list(lit))
    m.MOVES = pyo.Set(initialize=tables["moves"]["move_id"].tolist())
    m.play = pyo.Var(m.MOVES, domain=pyo.Binary)
    m.pairs = pyo.Var(m.CELLS, domain=pyo.NonNegativeIntegers)

    m.played = pyo.Objective(expr=sum(m.play[k] for k in m.MOVES), sense=pyo.minimize)

    @m.Constraint(m.CELLS)
    def ends_dark(m, c):
        return lit[c] + sum(m.play[k] for k in toggled_by[c]) == 2 * m.pairs[c]

    return m
