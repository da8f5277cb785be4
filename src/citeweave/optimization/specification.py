"""A problem stated as sets, parameters, variables, an objective and families of constraints.

A chat model fills this in before it writes any program, so the descriptions are written for it.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from citeweave.core.optima import Sense

Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$", max_length=60)]
Sentences = Annotated[
    list[int], Field(min_length=1, description="The numbers of the sentences that it comes from.")
]


class Part(BaseModel):
    name: Name
    meaning: str
    sentences: Sentences


class IndexSet(Part):
    """Give `table`, or `members`, or `size`."""

    table: str | None = None
    columns: list[str] = Field(
        default_factory=list,
        description="The set is the distinct values of these columns. With none, it is the rows.",
    )
    where: str | None = Field(None, description="Which rows count, as in `kind == 'plant'`.")
    members: list[str] = Field(default_factory=list)
    size: str | None = Field(None, description="Arithmetic on parameters and sets, as in `n - 1`.")


class Parameter(Part):
    """Give `table` and `columns`, or a `value` from the text, or neither if it is already given."""

    table: str | None = None
    columns: list[str] = Field(default_factory=list)
    value: float | list[float] | dict[str, float] | list[list[float]] | None = None


class Variable(Part):
    over: list[str] = Field(default_factory=list, description="The sets that index it.")
    domain: Literal["continuous", "integer", "binary"]


class Objective(BaseModel):
    sense: Sense
    meaning: str
    sentences: Sentences


class Family(Part):
    over: list[str] = Field(default_factory=list, description="The sets that index it.")
    rows: str | None = Field(
        None,
        description="How many rows it has, if not one for each combination of `over`: arithmetic "
        "in which a set stands for its size, as in `JOBS * (PERIODS - 1)`, or `varies`.",
    )


class Specification(BaseModel):
    sets: list[IndexSet] = Field(default_factory=list)
    parameters: list[Parameter] = Field(default_factory=list)
    variables: list[Variable] = Field(min_length=1)
    objective: Objective
    constraints: list[Family] = Field(default_factory=list)
