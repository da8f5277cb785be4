import pyomo.environ as pyo


def build(tables, parameters):
    label = tables["labels"].set_index("id")["label"].to_dict()
    level = tables["expressions"].pivot(index="id", columns="gene_id", values="value")
    class_size = {1: parameters["n_pos"], -1: parameters["n_neg"]}
    score = {s: parameters["C_global"] / class_size[sign] for s, sign in label.items()}
    audit_units = parameters["cost_ratio_outlier"]

    # With no weights at all, every sample misses the margin by one. No better boundary has a
    # greater norm than that plan's cost, which bounds how far any sample can fall short.
    greatest_norm = sum(score.values())
    spread = (level.max() - level.min()).max()
    greatest_miss = 2 + greatest_norm * spread

    m = pyo.ConcreteModel()
    m.SAMPLES = pyo.Set(initialize=list(label))
    m.MARKERS = pyo.Set(initialize=level.columns.tolist())
    m.weight_up = pyo.Var(m.MARKERS, domain=pyo.NonNegativeReals)
    m.weight_down = pyo.Var(m.MARKERS, domain=pyo.NonNegativeReals)
    m.offset = pyo.Var(domain=pyo.Reals)
    m.miss = pyo.Var(m.SAMPLES, bounds=(0, audit_units))
    m.audited = pyo.Var(m.SAMPLES, domain=pyo.Binary)

    m.burden = pyo.Objective(
        expr=sum(m.weight_up[k] + m.weight_down[k] for k in m.MARKERS)
        + sum(score[s] * (m.miss[s] + audit_units * m.audited[s]) for s in m.SAMPLES),
        sense=pyo.minimize,
    )

    @m.Constraint(m.SAMPLES)
    def margin(m, s):
        side = sum(level.at[s, k] * (m.weight_up[k] - m.weight_down[k]) for k in m.MARKERS)
        return label[s] * (side + m.offset) + m.miss[s] + greatest_miss * m.audited[s] >= 1

    return m
