"""What the user asked for."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from citeweave.core.errors import InputError
from citeweave.core.optima import DEFAULT_SECONDS, MAX_CANDIDATES
from citeweave.core.validation import validated


class Request(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    problem: Path | None = None
    text: str | None = None
    data: list[Path] = Field(default_factory=list)
    out: Path | None = None
    candidates: int = Field(1, ge=1, le=MAX_CANDIDATES)
    changes: dict[str, JsonValue] = Field(default_factory=dict)
    solver: str | None = None
    time_limit: float = Field(DEFAULT_SECONDS, gt=0)

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> Self:
        request = validated(cls, fields)
        if bool(request.problem) == bool((request.text or "").strip()):
            raise InputError("Give the problem once: in words, or as a file or folder.")
        return request
