import json

import numpy as np
import pytest

from citeweave.optimization.solving import verify
from tests.support.linear_models import INF, linear

MODEL = linear([1, 2, 0], [(2, [1, 1, 0], 6)], [(0, INF), (0, 9), (-1, 1)], integer=[1], offset=0.5)


def test_a_sound_point_passes():
    checked = verify(MODEL, np.array([1 - 1e-9, 1, 1]), 3.5)
    assert (checked.passed, checked.rows, checked.variables) == (True, 1, 3)
    assert checked.worst_row == pytest.approx(1e-9, rel=1e-3)


@pytest.mark.parametrize(
    ("values", "claimed", "failure"),
    [
        ([0.99999, 1, 0], None, "r0 is 1.99999, below its limit of 2"),
        ([6, 1, 0], None, "r0 is 7, above its limit of 6"),
        ([1, 1, 1.00001], None, "x2 is 1.00001, above its limit of 1"),
        ([1, 1, -2], None, "x2 is -2, below its limit of -1"),
        ([1, 1.00001, 0], None, "x1 is 1.00001, not a whole number"),
        ([1, 1, 0], 3.50001, "not 3.50001 as claimed"),
        ([1, 1, 0], 3.0, "The objective is 3.5"),
        ([1, 1, 0], np.nan, "not nan as claimed"),
        ([1, 1, np.nan], None, "x2 is nan"),
        ([INF, 1, 0], None, "x0 is inf"),
        ([1, 1], None, "2 values for 3 variables"),
    ],
)
def test_each_kind_of_corruption_is_caught(values, claimed, failure):
    checked = verify(MODEL, np.array(values, float), claimed)
    assert not checked.passed
    assert failure in checked.failures[0]
    json.dumps(checked.model_dump(), allow_nan=False)


@pytest.mark.parametrize(
    ("row", "values", "integer"),
    [
        ((-INF, [1, -1e7], 0), [9, 9e-7], [1]),
        ((-INF, [1, 1e7], 1e7), [0.001, 1], [1]),
        ((-INF, [1, 1e9], 1e9), [0.001, 1], [1]),
        ((-INF, [1, 1e7], 0), [5, -5e-7], []),
        ((1e-8, [1e-9, 0], INF), [0, 0], []),
    ],
)
def test_large_and_small_coefficients_hide_nothing(row, values, integer):
    model = linear([0, 0], [row], [(0, INF), (0, 1)], integer=integer)
    assert verify(model, np.array(values, float)).failures[0].startswith("r0 is")


def test_rounding_among_large_numbers_is_allowed():
    model = linear([0, 0], [(0, [0.1, -0.3], 0)])
    assert verify(model, np.array([3e12 + 0.001, 1e12])).passed
