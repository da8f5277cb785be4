import pyomo.environ as pyo


def build(tables, parameters):
    headlines = tables["headline_quota"].set_index("channel_id")["headline_quota"].to_dict()
    hosts = tables["support_quota"].set_index("period_id")["support_quota"].to_dict()
    required = (
        tables["promo_requirements"]
        .set_index(["sender_channel_id", "target_channel_id"])["required_count"]
        .to_dict()
    )
    penalty = (
        tables["penalized_headline"]
        .set_index(["period_id", "channel_id"])["penalty_weight"]
        .to_dict()
    )

    m = pyo.ConcreteModel()
    m.PERIODS = pyo.Set(initialize=tables["periods"]["period_id"].tolist())
    m.CHANNELS = pyo.Set(initialize=tables["channels"]["channel_id"].tolist())
    m.PAIRS = pyo.Set(initialize=list(required), dimen=2)
    m.headline = pyo.Var(m.PERIODS, m.CHANNELS, domain=pyo.Binary)
    m.host = pyo.Var(m.PERIODS, m.CHANNELS, domain=pyo.Binary)
    m.promote = pyo.Var(m.PERIODS, m.PAIRS, domain=pyo.Binary)

    m.discouraged = pyo.Objective(
        expr=sum(weight * m.headline[key] for key, weight in penalty.items()), sense=pyo.minimize
    )

    def sends(t, c):
        return sum(m.promote[t, a, b] for a, b in m.PAIRS if a == c)

    m.one_headline = pyo.Constraint(m.PERIODS, rule=lambda m, t: sum(m.headline[t, :]) == 1)
    m.headline_count = pyo.Constraint(
        m.CHANNELS, rule=lambda m, c: sum(m.headline[:, c]) == headlines[c]
    )
    m.host_count = pyo.Constraint(m.PERIODS, rule=lambda m, t: sum(m.host[t, :]) == hosts[t])
    m.one_action = pyo.Constraint(
        m.PERIODS,
        m.CHANNELS,
        rule=lambda m, t, c: m.headline[t, c] + m.host[t, c] + sends(t, c) == 1,
    )
    m.into_hosts = pyo.Constraint(
        m.PERIODS, m.CHANNELS, rule=lambda m, t, c: sum(m.promote[t, :, c]) <= m.host[t, c]
    )
    m.pair_count = pyo.Constraint(
        m.PAIRS, rule=lambda m, a, b: sum(m.promote[:, a, b]) == required[a, b]
    )

    counted = {
        "B": lambda t, c: m.host[t, c],
        "AB": lambda t, c: m.headline[t, c] + m.host[t, c],
        "Csum": sends,
    }
    m.cadence = pyo.ConstraintList()
    for rule in tables["cadence_rules"].itertuples():
        window = (rule.start_period + rule.step * k for k in range(rule.length))
        total = sum(counted[rule.target](t, rule.channel_id) for t in window)
        m.cadence.add(total <= rule.rhs if rule.sense == "LE" else total >= rule.rhs)

    return m
