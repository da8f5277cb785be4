import random
from math import inf

import pytest

from citeweave.optimization.describing._names import named_groups
from citeweave.optimization.describing._recovering import recover
from citeweave.optimization.describing._structure import Flat
from tests.support import flat_models
from tests.support.flat_models import Sketch

KINDS = {
    "transport": {"supply": "capacity", "demand": "demand"},
    "balanced_transport": {"supply": "fixed total", "demand": "fixed total"},
    "facility_location": {
        "served": "assignment",
        "room": "switched capacity",
        "link": "implication",
    },
    "lot_sizing": {"carry": "period balance", "force": "variable upper bound", "hours": "capacity"},
    "bin_packing": {"placed": "assignment", "fits": "switched capacity"},
    "network_design": {"node": "flow balance", "open": "variable upper bound"},
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("scrambled", [False, True])
@pytest.mark.parametrize("problem", KINDS)
def test_the_true_families_are_found(problem, scrambled, seed):
    sketch = getattr(flat_models, problem)(seed)
    found = recover(Flat(sketch.model(scrambled)))

    stems = [{sketch.true_stems[row] for row in family.rows} for family in found.families]
    assert not found.leftover
    assert sorted(map(sorted, stems)) == [[stem] for stem in sorted(KINDS[problem])]
    assert {min(s): f.kind for s, f in zip(stems, found.families, strict=True)} == KINDS[problem]
    if (problem, scrambled) != ("network_design", True):
        assert all(family.is_loop for family in found.families)
    assert not any(t.has_coefficient_table for f in found.families for t in f.terms)


@pytest.mark.parametrize("length", [6, 20])
@pytest.mark.parametrize("lower", [-inf, 5])
def test_rows_that_share_only_being_linear_are_no_family(length, lower):
    s = Sketch()
    names = list(s.group("x", 20).values())
    for n in range(12):
        signs = [1, -1] * (length // 2)
        chosen = zip(random.Random(n).sample(names, length), signs, strict=True)
        s.row(f"general_{n}", {name: sign * s.number() for name, sign in chosen}, lower, 5)
    assert len(recover(Flat(s.model())).leftover) == 12


def test_a_family_with_a_weight_for_each_entry_says_so():
    s = Sketch()
    names = s.group("x", 9, binary=True).values()
    for n in range(4):
        s.row(f"weight_{n}", {name: s.number() for name in names}, upper=200)
    (family,) = recover(Flat(s.model())).families
    assert family.kind == "knapsack"
    assert family.terms[0].has_coefficient_table


@pytest.mark.parametrize(
    ("form", "stem", "last"),
    [
        ("x_{}_{}", "x", (3, 12)),
        ("min_stock_{}_{}", "min_stock", (3, 12)),
        ("flow(a{},b{})", "flow", ("a3", "b12")),
        ("flow({}_{})", "flow", (3, 12)),
        ("x[{}][{}]", "x", (3, 12)),
        ("x#{}#{}", "x", (3, 12)),
        ("X{:02}{:02}", "X", (3, 12)),
        ("ship_Leeds{}_{}", "ship", ("Leeds3", 12)),
    ],
)
def test_names_give_indexes(form, stem, last):
    s = Sketch()
    for i in range(1, 4):
        for j in range(1, 13):
            s.variable(form.format(i, j))
    (group,) = named_groups(Flat(s.model()))
    assert (group.stem, group.keys[35], list(map(len, group.sets))) == (stem, last, [3, 12])


def test_a_serial_number_is_one_index():
    s = Sketch()
    for n in range(100, 400):
        s.variable(f"C{n}")
    (group,) = named_groups(Flat(s.model()))
    assert len(group.sets) == 1
