import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from citeweave.coding.task import Parameter, Task
from citeweave.coding.values import Opaque, literal, parse_input, parse_literal, show_input, wire
from citeweave.core.errors import InputError

ATOMS = st.none() | st.booleans() | st.integers() | st.text() | st.binary()
VALUES = st.recursive(
    ATOMS | st.floats() | st.complex_numbers() | st.builds(Opaque, st.text()),
    lambda inner: (
        st.lists(inner)
        | st.lists(inner).map(tuple)
        | st.dictionaries(ATOMS, inner)
        | st.sets(ATOMS)
        | st.frozensets(ATOMS)
    ),
    max_leaves=8,
)
TASK = Task(
    "f",
    "",
    "function",
    "f",
    [Parameter("a"), Parameter("b"), Parameter("c", default="3"), Parameter("d", default="4")],
)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(VALUES)
@example([-0.0, float("-inf"), set(), frozenset(), ((),)])
def test_values_survive_text_and_json(value):
    text = literal(value)
    assert literal(parse_literal(text)) == text
    assert literal(wire.decode(json.loads(json.dumps(wire.encode(value))))) == text


def test_huge_integers_are_exact():
    assert parse_literal(literal([-(7**9000)])) == [-(7**9000)]
    assert parse_literal("1" + "0" * 5000) == 10**5000


def test_simple_arithmetic_and_json_constants():
    assert parse_literal("[10**9 + 7, -1/2, 'ab' * 2, [0] * 2, true, null, list(range(2))]") == [
        *(1_000_000_007, -0.5, "abab", [0, 0], True, None, [0, 1])
    ]


@pytest.mark.parametrize(
    "text",
    [
        "open('x')",
        "().__class__",
        "[x for x in (1,)]",
        "9**9**9",
        "1 << 10**10",
        "'a' * 10**10",
        "[[0] * 10**5] * 10**5",
        "'%999999999d' % 1",
        "1 / 0",
        "{[1]}",
        "[" * 500 + "]" * 500,
        "-" * 10_000 + "1",
        "",
    ],
    ids=lambda text: text[:20],
)
def test_code_and_vast_values_are_refused(text):
    with pytest.raises(InputError, match="Write a Python literal"):
        parse_literal(text)


@pytest.mark.parametrize("text", ["1, [2]", "f(1, [2])", "(1, [2])", "b=[2], a=1", "1, b=[2],"])
def test_an_input_is_read_as_people_write_it(text):
    assert parse_input(TASK, text) == (1, [2])


def test_defaults_fill_gaps_and_a_lone_tuple_stays_one_argument():
    assert parse_input(TASK, "1, 2, d=9") == (1, 2, 3, 9)
    single = Task("g", "", "function", "g", [Parameter("pair")])
    assert parse_input(single, show_input(single, ((1, 2),))) == ((1, 2),)


@pytest.mark.parametrize("text", ["1", "1, 2, 3, 4, 5", "1, 2, e=1", "1) + (2", "1, 2)(3, 4"])
def test_arguments_that_do_not_fit_are_refused(text):
    with pytest.raises(InputError):
        parse_input(TASK, text)
