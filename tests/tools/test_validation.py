"""Harmless slips are mended; anything else is refused with how to mend it."""

from contextlib import suppress
from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import Field

from citeweave.core.errors import InputError
from citeweave.tools import tool


@tool(group="test")
def mix(
    name: Annotated[str, Field(description="What to mix.")],
    count: Annotated[int, Field(ge=1, le=9)] = 3,
    heat: float | None = None,
    stir: bool = False,
    additives: list[str] | None = None,
    speed: Literal["very_slow", "fast", "none"] = "fast",
    unit: Literal["mm", "km"] = "km",
    label: str = "plain",
    json: dict[str, int] | None = None,
    seconds: int | None = 60,
) -> str:
    """Mix."""
    return name


@pytest.mark.parametrize(
    ("name", "given", "meant"),
    [
        ("count", "5", 5),
        ("count", 5.0, 5),
        ("count", None, 3),
        ("count", "", 3),
        ("heat", "null", None),
        ("heat", "1e3", 1000),
        ("heat", 0, 0),
        ("stir", "true", True),
        ("name", 12345, "12345"),
        ("name", ["salt"], "salt"),
        ("name", "None", "None"),
        ("additives", "salt, fine", ["salt, fine"]),
        ("additives", '["a", "b"]', ["a", "b"]),
        ("additives", "[18F]FDG", ["[18F]FDG"]),
        ("speed", "Very slow", "very_slow"),
        ("speed", "none", "none"),
        ("label", "", ""),
        ("json", '{"a": "1"}', {"a": 1}),
        ("seconds", None, None),
    ],
)
def test_a_harmless_slip_is_mended(name, given, meant):
    assert mix.validated({"name": "salt", name: given})[name] == meant


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ({"nmae": "salt"}, "no argument 'nmae'. Did you mean `name`?"),
        ({"name": "salt", "colour": None}, "no argument 'colour'"),
        ({}, "`name` is missing (text). What to mix."),
        ({"name": None}, "`name` cannot be None"),
        ({"name": ["a", "b"]}, "valid string"),
        ({"name": "salt", "count": 10}, "less than or equal to 9"),
        ({"name": "salt", "count": 2.5}, "`count` cannot be 2.5"),
        ({"name": "salt", "count": True}, "give a number"),
        ({"name": "salt", "heat": "nan"}, "finite"),
        ({"name": "salt", "speed": "warp"}, "'very_slow', 'fast' or 'none'"),
        ({"name": "salt", "unit": "Mm"}, "`unit` cannot be 'Mm'"),
        ({"name": "salt", "json": {"a": "b"}}, "`json.a` cannot be 'b'"),
        (["salt"], "must be a JSON object"),
    ],
)
def test_a_refusal_says_how_to_mend_the_call(arguments, advice):
    with pytest.raises(InputError) as caught:
        mix.run(arguments)
    assert advice in str(caught.value)
    assert "Its arguments are: name (required), count, heat" in str(caught.value)


def test_a_refusal_is_short_and_holds_no_key(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", key := "sk-" + "x" * 80)
    with pytest.raises(InputError) as caught:
        mix.run({"count": key, "heat": "hot" * 9999} | {f"extra{n}": 1 for n in range(2)})
    assert "sk-x" not in str(caught.value)
    assert len(str(caught.value)) < 700


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=6),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


@given(st.dictionaries(st.sampled_from(list(mix.parameters["properties"])), JSON, max_size=3))
def test_any_json_is_either_refused_as_input_or_made_valid(arguments):
    with suppress(InputError):
        checked = mix.validated({"name": "salt"} | arguments)
        assert type(checked["count"]) is int
        assert 1 <= checked["count"] <= 9
        assert isinstance(checked["name"], str)
