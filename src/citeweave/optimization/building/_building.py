import json
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from pandas import DataFrame
from pydantic import ValidationError

from citeweave.optimization.building._harness.frames import pack
from citeweave.optimization.building._mending import Draft, allow_booleans, mend
from citeweave.optimization.building._receiving import Failure, Header, Usage, read_model
from citeweave.optimization.building._records import BuildError, Built
from citeweave.optimization.linear import LinearModel
from citeweave.sandbox import Limits, Outcome, ResultError, Sandbox

GIB = 2**30
BUILD_LIMITS = Limits(cpu_seconds=300, wall_seconds=600, memory_bytes=8 * GIB, file_bytes=2 * GIB)
PROBE_SECONDS = 3.0
"""The processor time for building again with changed inputs, to see which have an effect."""

_HARNESS = Path(__file__).with_name("_harness")
_SCRIPT = """\
import gc
gc.disable()
from building.main import main
gc.enable()
main()
"""
_SMALLER = (
    "Look for a loop that never ends. Otherwise index variables and rows only by the combinations "
    "that exist, and turn tables into dicts once instead of filtering a table inside a rule."
)


def build(
    program: str,
    tables: Mapping[str, DataFrame],
    parameters: Mapping[str, Any],
    sandbox: Sandbox,
    *,
    limits: Limits = BUILD_LIMITS,
    stop: threading.Event | None = None,
) -> Built:
    """The model that `program` builds, or a `BuildError` from which it can be repaired."""
    draft = mend(program, list(tables), list(parameters))
    request = {
        "parameters": dict(parameters),
        "probe_seconds": min(PROBE_SECONDS, limits.cpu_seconds / 4, limits.wall_seconds / 4),
    }
    inputs: dict[str, Path | bytes] = {
        "building": _HARNESS,
        "program.py": draft.text.encode(),
        "request.json": json.dumps(request).encode(),
        **pack(tables),
    }
    with sandbox.run(_SCRIPT, inputs=inputs, limits=limits, stop=stop) as outcome:
        try:
            if not outcome.has("model.json"):
                raise _failure(outcome, draft)
            header = Header.model_validate(outcome.json("model.json"))
            model = read_model(header, outcome)
            probed = outcome.status == "ok" and outcome.has("probed.json")
            usage = Usage.model_validate(outcome.json("probed.json" if probed else "usage.json"))
            columns = {name: set(map(str, frame.columns)) for name, frame in tables.items()}
            usage.check_against(columns, set(parameters))
        except (ResultError, ValueError) as error:
            raise _unreadable(outcome, error) from error
    if header.gave_booleans:
        allow_booleans(draft)
    return Built(
        model=model,
        program=draft.text,
        notes=list(_notes(model, usage, draft.mends)),
        **usage.model_dump(exclude={"complete"}),
    )


def _failure(outcome: Outcome, draft: Draft) -> BuildError:
    if outcome.has("failure.json"):
        failure = Failure.model_validate(outcome.json("failure.json"))
        line = failure.line or draft.line_declaring(failure.component)
        advice = f" {_SMALLER}" if failure.kind == "limit" else ""
        return draft.error(failure.kind, failure.message + advice, line)
    if outcome.status not in ("ok", "error"):
        return BuildError("limit", f"{outcome.reason} {_SMALLER}")
    return BuildError(
        "runtime",
        f"The program ended, with exit code {outcome.exit_code}, before it gave a model. `build` "
        "must end with `return model`.",
    )


def _unreadable(outcome: Outcome, error: Exception) -> BuildError:
    if outcome.status not in ("ok", "error"):
        return BuildError("limit", f"{outcome.reason} {_SMALLER}")
    why = error.errors()[0]["msg"] if isinstance(error, ValidationError) else str(error)
    return BuildError(
        "result",
        f"What the program built cannot be read ({why.rstrip('.')}). It should only return a "
        "pyo.ConcreteModel, and write no files.",
    )


def _notes(model: LinearModel, usage: Usage, mends: list[str]) -> Iterator[str]:
    if mends:
        yield f"The program was mended: {'; '.join(dict.fromkeys(mends))}."
    rows, variables = model.rows, model.variables
    empty = np.diff(model.matrix.indptr) == 0
    false = empty & ((rows.lower > 0) | (rows.upper < 0))
    for family, span in rows.spans():
        if count := int(false[span].sum()):
            first = family.label(int(false[span].argmax()))
            others = f", nor can {count - 1:,} more of its family" if count > 1 else ""
            yield (
                f"{first} has no variables and cannot hold{others}. Usually that is a sum over "
                "nothing, held against a number that is not zero."
            )
        elif family.size and empty[span].all():
            yield f"No row of {family.name} has a variable in it, so it limits nothing."
    for position in np.flatnonzero(variables.lower > variables.upper)[:3].tolist():
        yield f"{variables.label(position)} is fixed outside its bounds, or its bounds cross."
    if not usage.complete:
        yield (
            "There was no time to try whether every input has an effect on the model, so one that "
            "is read and then dropped may have gone unnoticed."
        )
