"""What a modeller would call a family. Rows that earn no name here are not a family."""

from collections import Counter

from citeweave.optimization.describing._structure import LEAST_SIZE, Family, Term

MEANINGS = {
    "assignment": "exactly one variable of each set is chosen",
    "packing": "at most one variable of each set is chosen",
    "covering": "at least one variable of each set is chosen",
    "cardinality": "the number of variables chosen from each set is limited",
    "knapsack": "a weighted sum of whole numbers must fit within a limit",
    "capacity": "a total must not exceed a limit",
    "demand": "a total must reach a requirement",
    "fixed total": "a total must equal a given amount",
    "bound": "a single variable is limited or fixed",
    "flow balance": "at each node of a network, the flows in and out differ by a given amount",
    "period balance": "a quantity is carried from each period to the next, with gains and losses",
    "balance": "one plain sum differs from another by a given amount",
    "precedence": "one variable is limited by another of its group",
    "implication": "one choice is allowed only if another is made",
    "variable upper bound": "a variable is limited to a multiple of another",
    "variable lower bound": "a variable must reach a multiple of a whole-number variable",
    "switched capacity": "a total is limited to a multiple of a whole-number variable",
    "big-M": "a binary variable with a large coefficient turns a limit on or off",
    "relation": "the same linear relation holds throughout",
}
_OF_CHOICES = {"==": "assignment", "<=": "packing", ">=": "covering"}
_TURNED = {"<=": ">=", ">=": "<="}


def kind_of(family: Family) -> str | None:
    terms = family.terms
    if len(family.rows) < LEAST_SIZE and not _sums_whole_slices(family):
        return None
    signs = {term.sign for term in terms}
    if 0 in signs:
        kind = None
    elif len(signs) == 1:
        kind = _of_one_sign(family, signs.pop())
    elif family.relation == "==":
        kind = _of_equations(family)
    else:
        kind = _of_two_sides(family) if family.relation in _TURNED else None
    # Only a node may lack one of its tabled sums. Otherwise any rows at all could share a form.
    if kind != "flow balance" and not all(all(t.entries) for t in terms if t.how != "loop"):
        return None
    return kind or ("relation" if len(family.rows) >= LEAST_SIZE and _is_regular(family) else None)


def _sums_whole_slices(family: Family) -> bool:
    longest = max(len(row) for term in family.terms for row in term.entries)
    return family.is_loop and longest >= LEAST_SIZE and all(t.sign for t in family.terms)


def _is_regular(family: Family) -> bool:
    """Whether the rows have more in common than being linear."""
    if family.is_loop:
        # A full matrix of coefficients would fit any rows whatever.
        return not any(t.has_coefficient_table and _most_uses(t) > 1 for t in family.terms)
    return all(
        term.how == "loop" or (term.how == "chosen" and term.coefficient.constant is not None)
        for term in family.terms
    ) and not any(term.has_coefficient_table for term in family.terms)


def _of_one_sign(family: Family, sign: int) -> str | None:
    terms = family.terms
    relation: str = family.relation if sign > 0 else _TURNED.get(family.relation, family.relation)
    domains = {term.group.domain for term in terms}
    is_unit = all(term.is_unit for term in terms)
    if len(terms) == 1 and not terms[0].summed:
        return "bound"
    if is_unit and domains == {"binary"}:
        is_one = family.limit.constant == sign
        return _OF_CHOICES[relation] if is_one and relation in _OF_CHOICES else "cardinality"
    if relation == "<=":
        return "capacity" if is_unit or "continuous" in domains else "knapsack"
    if relation == ">=":
        return "demand"
    return "fixed total" if is_unit and relation == "==" else None


def _of_equations(family: Family) -> str | None:
    terms = family.terms
    for term in terms:
        if any(slot.shift for slot in term.slots) and any(
            other.group is term.group and other.sign != term.sign for other in terms
        ):
            return "period balance"
    if not all(term.is_unit for term in terms):
        return None
    ends = Counter((column, t.sign) for t in terms for row in t.entries for column in row)
    arcs = sum((column, -sign) in ends for column, sign in ends)
    return "flow balance" if max(ends.values()) == 1 and 2 * arcs >= len(ends) else "balance"


def _of_two_sides(family: Family) -> str | None:
    small_side = 1 if family.relation == "<=" else -1
    small = [term for term in family.terms if term.sign == small_side]
    large = [term for term in family.terms if term.sign != small_side]
    if len(large) == 1 and not large[0].summed:
        if len(small) == 1 and not small[0].summed:
            if kind := _of_pairs(small[0], large[0], family.limit.constant == 0):
                return kind
        elif large[0].group.domain != "continuous" and family.limit.constant == 0:
            return "switched capacity"
    switches = [term for term in family.terms if term.group.domain == "binary"]
    others = [term for term in family.terms if term not in switches]
    is_switched = len(switches) == 1 and not switches[0].summed and not switches[0].is_unit
    return "big-M" if is_switched and all(term.is_unit for term in others) else None


def _of_pairs(small: Term, large: Term, through_zero: bool) -> str | None:
    is_unit = small.is_unit and large.is_unit
    if is_unit and small.group is large.group:
        return "precedence"
    if not through_zero:
        return None
    if is_unit and small.group.domain == large.group.domain == "binary":
        return "implication"
    if large.group.domain == "continuous" and small.group.domain != "continuous":
        return "variable lower bound"
    return "variable upper bound" if small.is_unit or large.group.domain != "continuous" else None


def _most_uses(term: Term) -> int:
    return max(Counter(column for row in term.entries for column in row).values())
