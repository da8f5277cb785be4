"""The last step: choosing among candidates, and writing what the user keeps."""

import math
from collections.abc import Sequence
from pathlib import Path

from citeweave.core.errors import InputError
from citeweave.core.optima import Candidate, Optimum
from citeweave.optimization import reporting
from citeweave.optimization.auditing import audit_signs, audit_structure
from citeweave.optimization.building import BuildError
from citeweave.optimization.formats import read_model
from citeweave.optimization.keeping import load_source
from citeweave.workflows.optimize._bench import Bench, Examined
from citeweave.workflows.optimize._drafting import best_of
from citeweave.workflows.optimize._state import Draft
from citeweave.workflows.running import announce

_SAME_OBJECTIVE = 1e-6
_NOTES_SHOWN = 8


def from_file(bench: Bench, path: Path, folder: Path) -> Optimum:
    announce(f"Reading {path.name}")
    model = read_model(path)
    return _concluded(bench, Examined(model, audit_structure(model)), folder)


def from_saved(bench: Bench, path: Path, folder: Path) -> Optimum:
    source = load_source(path, bench.request.data, bench.request.changes)
    try:
        examined = bench.examine(source)
    except BuildError as error:
        # How a table was read is the likeliest cause, if the program once built.
        notes = "".join(f"\n{note}" for note in source.problem.warnings[:_NOTES_SHOWN])
        raise InputError(f"The model in {path} does not build. {error}{notes}") from None
    return _concluded(bench, examined, folder)


def from_drafts(bench: Bench, drafts: Sequence[Draft], folder: Path) -> Optimum:
    outcomes = [draft.outcome for draft in drafts if draft.outcome]
    winner = choose(outcomes)
    winner.chosen = True
    draft = drafts[winner.number - 1]
    if draft.best:
        return _concluded(bench, best_of(draft, bench), folder, outcomes, draft.warnings)
    return reporting.failed(
        draft.objections[0],
        "execution" if draft.program else "reply",
        source=bench.source(draft.specification, draft.program) if draft.program else None,
        folder=folder,
        candidates=outcomes,
        warnings=draft.warnings,
    )


def choose(candidates: Sequence[Candidate]) -> Candidate:
    """Of those with an answer and no fault, the one that most agree with.

    A better objective counts for nothing: it is what a forgotten constraint gives.
    """

    def merit(one: Candidate) -> tuple[bool, bool, bool, int, bool]:
        agreeing = sum(_agree(one, other) for other in candidates)
        is_answer = one.status not in ("failed", "time_limit")
        return one.status != "failed", not one.faults, is_answer, agreeing, one.verified

    return max(candidates, key=merit)


def _agree(one: Candidate, other: Candidate) -> bool:
    if one.objective is None or other.objective is None:
        return one.status == other.status
    return math.isclose(one.objective, other.objective, rel_tol=_SAME_OBJECTIVE, abs_tol=1e-9)


def _concluded(
    bench: Bench,
    examined: Examined,
    folder: Path,
    candidates: Sequence[Candidate] = (),
    warnings: Sequence[str] = (),
) -> Optimum:
    solution = bench.solve(examined)
    findings, source = list(examined.findings), examined.source
    if source and source.author == "chat" and solution.verified and solution.values is not None:
        findings += audit_signs(examined.model, solution.values)
    announce("Writing the results")
    return reporting.conclude(
        examined.model,
        solution,
        folder,
        source=source,
        findings=findings,
        candidates=candidates,
        warnings=[*warnings, *examined.notes],
    )
