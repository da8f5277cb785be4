from math import inf, nan

import pytest

from citeweave.coding.comparing import Comparison
from citeweave.coding.task import Task

PRINTED = Task("t", "", "stdin").comparison


def same(comparison, a, b):
    assert comparison.same(a, b) == comparison.same(b, a)
    return comparison.same(a, b)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (0.1 + 0.2, 0.3),
        (0, 1e-12),
        (1e20, 1.00000001e20),
        (nan, float("nan")),
        (True, 1),
        (2, 2.0),
        ([{"a": (0.1 + 0.2, nan)}], [{"a": (0.3, float("nan"))}]),
        ({0.1 + 0.2, "a"}, frozenset({"a", 0.3})),
        ({0.1 + 0.2: 1, 2: 2}, {2: 2, 0.3: 1}),
    ],
)
def test_values_that_are_the_same(a, b):
    assert same(Comparison(), a, b)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (0, 1e-3),
        (10**18, 10**18 + 1),
        (10**7 + 1, 1e7),
        (10**400, 0.5),
        (inf, -inf),
        (nan, 0),
        (True, 2),
        (None, False),
        ((1,), [1]),
        ([1, 2], [2, 1]),
        ([1], [1, 1]),
        ("a ", "a"),
        ("1.0", "1.00"),
        ({1: 2}, {1: 3}),
        ({}, set()),
    ],
)
def test_values_that_differ(a, b):
    assert not same(Comparison(), a, b)


def test_any_order_frees_only_the_outermost_list_and_keeps_counts():
    free = Comparison(unordered=True)
    assert same(free, [[1, 2], None, "a", 0.3], ["a", 0.1 + 0.2, [1, 2], None])
    assert same(free, [(0.3, 2), (0.1 + 0.2, 1)], [(0.3, 1), (0.1 + 0.2, 2)])
    assert not same(free, [[1, 2]], [[2, 1]])
    assert not same(free, [1, 1, 2], [1, 2, 2])
    assert not same(free, "ab", "ba")


def test_printed_text_goes_by_tokens():
    for a, b in [
        ("1 2 \r\n\n", "1\n2"),
        ("0.3333333", "0.33333333333"),
        ("2", "2.000"),
        ("0", "-0.0"),
    ]:
        assert same(PRINTED, a, b)
    different = [("007", "7"), ("YES", "yes"), ("1 2", "12"), ("0", "0.001"), ("1 2", "2 1")]
    for a, b in [*different, ("9" * 5000, "9" * 4999 + "8"), ("1_0", "10.0"), ("", "0")]:
        assert not same(PRINTED, a, b)


def test_printed_text_in_any_order_or_case():
    free = Comparison(unordered=True, by_tokens=True, ignore_case=True)
    assert same(free, "Yes 1\nNo 2\n", "NO 2\nYES 1")
    assert same(free, "3 1 2", "1 2 3\n")
    assert not same(free, "1 2\n3 4", "1 4\n3 2")
