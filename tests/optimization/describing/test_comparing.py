from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest

from citeweave.optimization.describing._comparing import difference
from tests.support.flat_models import lot_sizing


@pytest.fixture
def pair():
    """A model, the same in another order, and the labels of the first."""
    sketch = lot_sizing()
    labels = list(sketch.variables), [name for name, *_ in sketch.rows]
    original = sketch.model()
    sketch.variables = dict(reversed(sketch.variables.items()))
    sketch.rows.reverse()
    return original, deepcopy(sketch.model()), labels


def test_order_is_no_difference(pair):
    original, other, labels = pair
    assert difference(original, other, *labels) is None


@pytest.mark.parametrize(
    ("what", "numbers"),
    [
        ("cost", lambda model: model.cost),
        ("lower bound", lambda model: model.variables.lower),
        ("upper bound", lambda model: model.variables.upper),
        ("lower limit", lambda model: model.rows.lower),
        ("upper limit", lambda model: model.rows.upper),
        ("coefficient", lambda model: model.matrix.data),
    ],
)
def test_the_last_bit_of_any_number_is_a_difference(pair, what, numbers):
    original, other, labels = pair
    values = numbers(other)
    for at, value in enumerate(values.copy()):
        values[at] = np.nextafter(value, 0.5)
        assert what in difference(original, other, *labels)
        values[at] = value


def test_sense_offset_integrality_and_members_are_compared(pair):
    original, other, (variables, rows) = pair
    for word, change in [
        ("sense", {"sense": "maximize"}),
        ("constant", {"offset": 1e-300}),
        ("integrality", {"integer": ~other.integer}),
    ]:
        assert word in difference(original, replace(other, **change), variables, rows)
    assert "variables" in difference(original, other, [variables[1], *variables[1:]], rows)
    assert "rows" in difference(original, other, variables, rows[1:])
