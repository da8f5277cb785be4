"""What tells one task from another."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from typing import Literal

from pydantic import BaseModel, ConfigDict, field_validator

from citeweave.core.errors import InputError
from citeweave.discovery._catalogue import domain_named
from citeweave.discovery._domain import Dataset
from citeweave.discovery._own_data import OwnData, with_own_data

Start = Literal["baseline", "interface"]
Objective = Literal["performance", "time"]
Phase = Literal["train", "test"]


class TaskSpec(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    domain: str
    editable: tuple[str, ...]
    train: tuple[str, ...]
    """The names of the meta-train data sets."""
    test: tuple[str, ...]
    start: Start = "baseline"
    objective: Objective = "performance"
    seed: int = 0
    """The seed that drew it, which has no other effect."""
    data: tuple[OwnData, ...] = ()
    """The user's files, which are read in place."""

    @field_validator("editable", "train", "test")
    @classmethod
    def _as_a_set(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(sorted(set(names)))

    @property
    def id(self) -> str:
        """Two seeds that draw the same task give the same id."""
        facts = self.model_dump_json(exclude={"seed": True, "data": {"__all__": {"path"}}})
        return f"{self.domain}-{hashlib.sha256(facts.encode()).hexdigest()[:10]}"


def datasets_of(spec: TaskSpec) -> Mapping[str, Dataset]:
    """All that the task may name. Raises InputError unless it is a task that exists."""
    domain = domain_named(spec.domain)
    datasets = with_own_data(domain, spec.data)
    check_names("module", spec.editable, domain.modules)
    check_names("data set", (*spec.train, *spec.test), datasets)
    if not (spec.editable and spec.train and spec.test):
        raise InputError(
            "A task needs an editable module, a meta-train data set and a meta-test data set. "
            "Leave at least one for each."
        )
    if both := sorted(set(spec.train) & set(spec.test)):
        raise InputError(f"{both[0]} cannot be in both meta-train and meta-test. Choose one.")
    return datasets


def check_names(kind: str, given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise InputError(f"There is no {kind} {name!r} here. Choose from {', '.join(known)}.")
