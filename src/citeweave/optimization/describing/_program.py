"""The text of model.py."""

from collections.abc import Iterator

from citeweave.optimization.describing._algebra import Algebra, Declaration, Rule
from citeweave.optimization.describing._data import plain
from citeweave.optimization.describing._kinds import MEANINGS
from citeweave.optimization.linear import LinearModel

_WIDTH = 92
_DOMAINS = {"continuous": "Reals", "integer": "Integers", "binary": "Binary"}
_HELPERS = {
    "members": '''\
def members(table, *names):
    """The table's rows: plain values for one column, and tuples for several."""
    columns = [table[name].tolist() for name in names]
    return columns[0] if len(names) == 1 else list(zip(*columns))''',
    "column": """\
def column(table, name, *indexes):
    return dict(zip(members(table, *indexes), members(table, name)))""",
    "grouped": """\
def grouped(table, by, names):
    groups = defaultdict(list)
    for key, member in zip(members(table, *by), members(table, *names)):
        groups[key].append(member)
    return groups""",
}
_LEFTOVER = """\
# The rows that fit no family, term by term.
variable = {{}}
for group in model.component_objects(pyo.Var):
    for key, member in group.items():
        key = () if key is None else key if isinstance(key, tuple) else (key,)
        variable["/".join([group.local_name, *map(str, key)])] = member
other_terms = {terms}
other_lower = column(tables["{limits}"], "lower", "row")
other_upper = column(tables["{limits}"], "upper", "row")

@model.Constraint(list(other_lower))
def other(model, row):
    terms = [weight * variable[name] for name, weight in other_terms[row]]
    # Pyomo takes no row without a variable.
    total = sum(terms or [0 * next(iter(variable.values()))])
    return (other_lower[row], total, other_upper[row])"""


def program(model: LinearModel, algebra: Algebra) -> str:
    parts = [
        ["model = pyo.ConcreteModel()"],
        *(list(_declaration(declared)) for declared in algebra.declarations.values()),
        _objective(model, algebra),
        *(list(_rule(rule)) for rule in algebra.rules),
        _leftover(algebra),
        ["return model"],
    ]
    body = "\n\n".join("\n".join(f"    {line}".rstrip() for line in part) for part in parts if part)
    used = [name for name in ("column", "grouped") if f" = {name}(" in body]
    helpers = ["members", *used] if used or " = members(" in body else []
    imports = "from collections import defaultdict\n\n" * (
        "defaultdict" in body or "grouped" in used
    )
    return (
        "\n\n\n".join(
            [
                '"""Recovered from a flat model by `citeweave describe-model`."""\n\n'
                f"{imports}import pyomo.environ as pyo",
                f"def build(tables, parameters):\n{body}",
                *(_HELPERS[name] for name in helpers),
            ]
        )
        + "\n"
    )


def objective_terms(model: LinearModel, algebra: Algebra) -> list[str]:
    terms = [declared.cost for declared in algebra.declarations.values() if declared.cost]
    return terms + [repr(plain(float(model.offset)))] * bool(model.offset) or ["0"]


def _declaration(declared: Declaration) -> Iterator[str]:
    yield from declared.reading
    arguments = [over for _, over in declared.loops]
    domain, limits = _DOMAINS[declared.group.domain], (declared.lower, declared.upper)
    if limits == ("0", "None"):
        domain = f"NonNegative{domain}"
    arguments.append(f"domain=pyo.{domain}")
    if limits not in [("0", "None"), ("None", "None")] and (domain, *limits) != (
        "Binary",
        "0",
        "1",
    ):
        rule = f"lambda {', '.join(['_', *declared.letters])}: " * ("[" in "".join(limits))
        arguments.append(f"bounds={rule}({', '.join(limits)})")
    start = f"model.{declared.name} = pyo.Var("
    line = f"{start}{', '.join(arguments)})"
    yield from [line] if len(line) <= _WIDTH else [start, f"    {', '.join(arguments)}", ")"]


def _objective(model: LinearModel, algebra: Algebra) -> list[str]:
    first, *rest = objective_terms(model, algebra)
    lines = [f"expr={first}", *(f"+ {term}" for term in rest)]
    lines[-1] += ","
    lines.append(f"sense=pyo.{model.sense},")
    return ["model.objective = pyo.Objective(", *(f"    {line}" for line in lines), ")"]


def _rule(rule: Rule) -> Iterator[str]:
    kind = rule.family.kind
    yield f"# {kind[0].upper()}{kind[1:]}: {MEANINGS[kind]}."
    yield from rule.reading + [""] * bool(rule.reading)
    yield f"@model.Constraint({', '.join(over for _, over in rule.loops)})"
    yield f"def {rule.name}({', '.join(['model', *(index for index, _ in rule.loops)])}):"
    if rule.family.relation == "range":
        lower, upper = rule.limits
        pieces = [f"{lower},", *rule.terms[:-1], f"{rule.terms[-1]},", upper]
        line = f"    return ({' '.join(pieces)})"
    else:
        pieces = [*rule.terms, f"{rule.family.relation} {rule.limits[0]}"]
        line = f"    return {' '.join(pieces)}"
    if len(line) <= _WIDTH:
        yield line
    else:
        yield from ["    return (", *(f"        {piece}" for piece in pieces), "    )"]


def _leftover(algebra: Algebra) -> list[str]:
    if not algebra.leftover:
        return []
    limits, *entries = (sheet.name for sheet in algebra.data.sheets if "row" in sheet.indexes)
    terms = "defaultdict(list)"
    if entries:
        terms = f'grouped(tables["{entries[0]}"], ["row"], ["variable", "coefficient"])'
    return _LEFTOVER.format(limits=limits, terms=terms).splitlines()
