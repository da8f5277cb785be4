"""What is derived from a typed function, and which functions are refused."""

import json
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field

from citeweave.core.errors import CiteweaveError, InputError, StoppedError
from citeweave.core.markdown import Displayable
from citeweave.tools import Registry, tool

declare = tool(group="test")


class Phase(StrEnum):
    solid = "solid"
    gas = "gas"


class Part(BaseModel):
    title: str
    phase: Phase = Phase.solid
    parts: list["Part"] = []


@dataclass
class Reading:
    value: float
    file: Path


@declare
def weigh(
    balance: "NeverImported",  # noqa: F821
    /,
    part: Part,
    file: Annotated[Path, Field(description="Where it is noted.")],
    unit: Literal["g", "kg"] | None = None,
) -> Reading:
    """Weigh a part,
    slowly.

    It takes a while.
    """
    return Reading(balance * (1 + len(part.parts)), file)


def test_the_description_and_a_flat_schema_come_from_the_function():
    assert (weigh.name, weigh.summary) == ("weigh", "Weigh a part, slowly.")
    assert weigh.spec["description"].endswith("It takes a while.")
    assert "$ref" not in json.dumps(weigh.spec)
    assert "$defs" not in json.dumps(weigh.spec)
    part, file, unit = weigh.parameters["properties"].values()
    assert list(part["properties"]) == ["title", "phase", "parts"]
    assert part["properties"]["phase"]["enum"] == ["solid", "gas"]
    assert part["properties"]["parts"]["items"] == {"type": "object"}
    assert file["description"] == "Where it is noted."
    assert unit == {"type": "string", "enum": ["g", "kg"]}
    assert weigh.parameters["required"] == ["part", "file"]


def test_only_needed_supplies_are_made_and_the_result_becomes_json():
    arguments = {"part": {"title": "a", "parts": [{"title": "b"}]}, "file": "notes"}
    result = weigh.run(arguments, {"balance": lambda: 2.0, "corpus": pytest.fail})
    assert result == Reading(4.0, Path("notes"))
    assert weigh.to_json(result) == json.loads(weigh.to_text(result))
    assert weigh.to_json(Reading(float("nan"), Path("x"))) == {"value": None, "file": "x"}
    assert weigh(3.0, Part(title="a"), Path()).value == 3
    with pytest.raises(CiteweaveError, match="needs `balance`"):
        weigh.run(arguments)


def test_a_displayable_result_shows_as_its_markdown():
    class Note(Displayable):
        words: str

        def to_markdown(self):
            return f"**{self.words}**"

    @declare
    def note() -> Note:
        """Write a note."""
        return Note(words="hello")

    result = note.run({})
    assert (note.to_text(result), note.to_json(result)) == ("**hello**", {"words": "hello"})


def undocumented(x: int) -> int:
    return x


def untyped(x) -> int:
    """Nothing."""


def no_result(x: int):
    """Nothing."""


def unknown_type(x: "Missing") -> int:  # noqa: F821
    """Nothing."""


def starred(*x: int) -> int:
    """Nothing."""


def open_ended(**x: int) -> int:
    """Nothing."""


async def waiting(x: int) -> int:
    """Nothing."""


def Capital(x: int) -> int:  # noqa: N802
    """Nothing."""


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (undocumented, "no docstring"),
        (untyped, "parameter x has no type"),
        (no_result, "result has no type"),
        (unknown_type, "'Missing' is not defined"),
        (starred, "Take a list"),
        (open_ended, "TypedDict"),
        (waiting, "plain function"),
        (Capital, "a-z"),
    ],
)
def test_a_faulty_declaration_is_refused(function, reason):
    with pytest.raises(TypeError, match=f"`{function.__name__}` cannot be a tool: .*{reason}"):
        declare(function)


def test_a_registry_is_a_mapping_with_one_tool_to_a_name():
    registry = Registry([weigh, weigh])
    assert (list(registry), registry.get("way"), "way" in registry) == (["weigh"], None, False)
    with pytest.raises(InputError, match=r"^There is no tool called 'wiegh'. Did you mean `weigh`"):
        registry["wiegh"]
    with pytest.raises(ValueError, match="both declare a tool called `weigh`"):
        Registry([weigh, declare(weigh.function)])


def raising(error, **options):
    @tool(group="test", **options)
    def faulty() -> int:
        """Fail."""
        raise error

    return faulty


@pytest.mark.parametrize("kind", [KeyError, SystemExit, ModuleNotFoundError])
def test_an_unexpected_exception_is_explained_without_the_key(kind, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-not-to-be-seen")
    with pytest.raises(CiteweaveError, match=r"`faulty` failed at test_declaring.py:\d+") as caught:
        raising(kind("refused sk-not-to-be-seen")).run({})
    assert kind.__name__ in str(caught.value)
    assert "sk-not" not in str(caught.value)
    assert (caught.value.__cause__, caught.value.__suppress_context__) == (None, True)


def test_a_deliberate_error_passes_through_and_a_missing_extra_names_its_command():
    with pytest.raises(StoppedError):
        raising(StoppedError("Stopped.")).run({})
    with pytest.raises(CiteweaveError, match=r'run pip install "\.\[ml\]"'):
        raising(ModuleNotFoundError("No module named 'torch'"), extra="ml").run({})


def test_a_result_of_the_wrong_type_is_a_failure():
    @declare
    def count() -> int:
        """Count."""
        return "many"

    with pytest.raises(CiteweaveError, match=r"`count` failed.*valid integer"):
        count.run({})
