"""Ending a run: its files in their folder, and its result."""

import json
import math
import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from citeweave.core.errors import InputError
from citeweave.core.markdown import notes
from citeweave.core.optima import Candidate, Finding, Optimum, Verification
from citeweave.core.wording import abridged, code, fenced, words
from citeweave.optimization.formats import write_model
from citeweave.optimization.keeping import Draft, Source, draft_source
from citeweave.optimization.linear import LinearModel
from citeweave.optimization.reporting._answer import BRIEF, FULL, explanation, next_steps
from citeweave.optimization.reporting._glossary import labels
from citeweave.optimization.reporting._outcome import candidates_section, changes
from citeweave.optimization.reporting._solved import Limit, Solved, not_zero
from citeweave.optimization.reporting._tables import write_tables
from citeweave.optimization.reporting.formulation import formulation
from citeweave.optimization.solving import Solution

Failure = Literal["reply", "execution", "solver", "check"]

_VERSION = 1
_REPORT, _RESULT = "report.md", "result.json"
_MOST_VALUES, _MOST_LIMITS = 1000, 100
_USEFUL_FIRST = (_REPORT, "solution", "con", "formulation", "model", _RESULT, "")
# The solver's notes that the answer gives in its own words.
_TOLD = re.compile("before (?:this|any) solution|failed its check|^No conflict|shown to be minimal")
_FAILURES: dict[Failure, str] = {
    "reply": "The chat model gave no usable model",
    "execution": "The model could not be built",
    "solver": "The solver failed",
    "check": "The model did not pass its checks",
}


def conclude(
    model: LinearModel,
    solution: Solution,
    folder: Path,
    *,
    source: Source | None,
    findings: Sequence[Finding],
    candidates: Sequence[Candidate] = (),
    warnings: Sequence[str] = (),
) -> Optimum:
    """Write everything that the user keeps, and word the answer."""
    folder = folder.absolute()
    with Draft.of(folder) as draft:
        if source:
            draft_source(source, draft)
        write_model(model, draft.path("model.mps"))
        is_as_before = bool(source and source.baseline.digest == draft.digest_of("model.mps"))
        solved = Solved(model, solution, source, is_as_before)
        dearest = solved.dearest(_MOST_LIMITS)
        write_model(model, draft.path("model.lp"))
        omissions = write_tables(solved, draft)
        draft.write("formulation.tex", formulation(model, source))
        ending = list(next_steps(source, folder, [*draft.names, _REPORT], omissions))
        answer, report = (
            "\n\n".join([*explanation(solved, dearest, findings, candidates, most), *ending])
            for most in (BRIEF, FULL)
        )
        optimum = _optimum(solved, dearest, answer)
        draft.manifest.objective = optimum.objective
        optimum.findings, optimum.candidates = list(findings), list(candidates)
        untold = [note for note in solution.notes if not _TOLD.search(note)]
        return _summed_up(optimum, report, draft, source, [*warnings, *untold])


def failed(
    reason: str,
    failure: Failure,
    *,
    source: Source | None = None,
    folder: Path | None = None,
    candidates: Sequence[Candidate] = (),
    warnings: Sequence[str] = (),
) -> Optimum:
    """A program that failed is saved, to be corrected. With none, the folder is left alone."""
    reason = abridged(reason.strip(), 3000)
    parts = [
        f"**{_FAILURES[failure]}, so there is no solution.**",
        fenced(reason) if "\n" in reason else words(reason, 3000),
        *changes(source),
        *candidates_section(candidates),
    ]
    optimum = Optimum(
        answer="\n\n".join(parts),
        status="failed",
        failure=failure,
        candidates=list(candidates),
        warnings=_distinct([*warnings, *(source.problem.warnings if source else [])]),
    )
    if folder is None:
        return optimum
    folder = folder.absolute()
    if source is None:
        if (folder / _RESULT).exists():
            optimum.warnings.append(f"The files in {folder} are still those of an earlier run.")
        return optimum
    kept = optimum.model_copy()
    kept.answer += (
        f"\n\nThe program is in {code(str(folder / 'model.py'))}. Correct it or its data, then run "
        f"{code(shlex.join(['citeweave', 'optimize', str(folder)]))}, which needs no chat model."
    )
    try:
        with Draft.of(folder) as draft:
            draft_source(source, draft)
            return _summed_up(kept, kept.answer, draft, source, warnings)
    except InputError as error:  # It must not hide the first failure.
        optimum.warnings.append(str(error))
        return optimum


def _optimum(solved: Solved, dearest: Sequence[Limit], answer: str) -> Optimum:
    solution, status = solved.solution, solved.status
    optimum = Optimum(
        answer=answer,
        status=status,
        verified=solved.is_solved,
        sense=solved.model.sense,
        solver=solution.solver,
        verification=solution.verification and _finite_fields(solution.verification),
        binding=[limit.condition for limit in dearest],
        conflict=solved.conflict,
        unbounded={name: rate for name, rate in solution.unbounded.items() if math.isfinite(rate)},
    )
    if status == "failed":
        optimum.failure = "check" if solved.is_rejected else "solver"
    if solved.is_solved or status == "time_limit":
        optimum.bound = _finite(solution.bound)
    if (values := solved.values) is not None:
        optimum.objective, optimum.gap = _finite(solution.objective), _finite(solution.gap)
        first = not_zero(values)[:_MOST_VALUES]
        names = labels(solved.model.variables, first.tolist())
        optimum.solution = dict(zip(names, values[first].tolist(), strict=True))
    return optimum


def _summed_up(
    optimum: Optimum, report: str, draft: Draft, source: Source | None, warnings: Sequence[str]
) -> Optimum:
    """Add the report and the result to the draft."""
    report_file, result_file = draft.path(_REPORT), draft.path(_RESULT)
    remarks = _distinct(
        [*(source.problem.warnings if source else []), *warnings, *draft.displaced()]
    )
    found = [finding.message for finding in optimum.findings]
    optimum.warnings = _distinct([*found, *remarks])
    optimum.folder = str(draft.folder)
    names = sorted(draft.names, key=lambda name: [*map(name.startswith, _USEFUL_FIRST)].index(True))
    optimum.files = [str(draft.folder / name) for name in names]
    title = f"# {words(source.problem.name if source else 'Result')}"
    blocks = [title, report, *notes([remark for remark in remarks if remark not in found])]
    report_file.write_text("\n\n".join(blocks) + "\n", "utf-8", "replace")
    fields = {"version": _VERSION} | optimum.model_dump(
        mode="json", exclude={"steps", "run_id", "model"}
    )
    text = json.dumps(fields, indent=2, ensure_ascii=False, allow_nan=False)
    result_file.write_text(text + "\n", "utf-8", "replace")
    return optimum


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))


def _finite(value: float | None) -> float | None:
    return float(value) if value is not None and math.isfinite(value) else None


def _finite_fields(check: Verification) -> Verification:
    """JSON has no infinity, so a violation beyond measure is the largest number that it has."""
    worst = {
        name: sys.float_info.max
        for name, value in check
        if name.startswith("worst") and not math.isfinite(value)
    }
    return check.model_copy(update=worst | {"objective": _finite(check.objective)})
