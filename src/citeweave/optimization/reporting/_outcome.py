"""The opening of the answer: what came of solving, and how far it can be trusted."""

from collections.abc import Iterator, Sequence

from citeweave.core.optima import Candidate, Finding
from citeweave.core.text import counted
from citeweave.core.wording import bullets, code, grid, listed, number, words
from citeweave.optimization.keeping import Source
from citeweave.optimization.reporting._solved import Solved

_STATUSES = {
    "optimal": "optimal",
    "feasible": "not proved best",
    "infeasible": "no solution exists",
    "unbounded": "unbounded",
    "time_limit": "out of time",
    "failed": "failed",
}
_SAME = 1e-6


def outcome(
    solved: Solved, findings: Sequence[Finding], others: Sequence[Candidate]
) -> Iterator[str]:
    if faults := sum(finding.severity == "fault" for finding in findings):
        yield (
            f"**Do not rely on this yet: the model has {counted(faults, 'unrepaired fault')}**, "
            "listed under Findings. What follows is the result of the model as it stands."
        )
    yield _headline(solved)
    if not _agree(others):
        yield "**The candidate models disagree**, so read the model closely. See Candidates below."
    for said in changes(solved.source):
        yield f"{said} {_effect(solved)}".strip()
    if solved.is_solved:
        yield _checked(solved)


def changes(source: Source | None) -> Iterator[str]:
    if source and source.changes:
        parts = (change.partition(" is now ") for change in source.changes)
        said = (code(name) + now + words(rest) if now else words(name) for name, now, rest in parts)
        yield f"Changed: {'; '.join(said)}."


def _effect(solved: Solved) -> str:
    if solved.is_as_before:
        return (
            "**That left the model exactly as it was.** If it should not have, the program does "
            "not use what was changed: see `model.py`."
        )
    before = solved.source.baseline.objective if solved.source else None
    return "" if before is None else f"The objective was {number(before, 10)} before."


def _headline(solved: Solved) -> str:
    solution, model = solved.solution, solved.model
    is_minimum = model.sense == "minimize"
    if solved.is_rejected:
        failures = solution.verification.failures if solution.verification else []
        return (
            "**There is no checked solution.** The solver gave one, but it did not pass the check "
            "against the model, so it is not shown. Very large or very small numbers often cause "
            f"this: try other units, or another solver.\n\n{bullets([*map(words, failures)])}"
        ).strip()
    if solved.is_solved:
        return _found(solved)
    if solved.status == "infeasible":
        return "**There is no solution:** the model's conditions cannot all be met at once."
    if solved.status == "unbounded":
        way = "fall" if is_minimum else "rise"
        return f"**There is no best solution:** the objective can {way} without limit."
    if solved.status == "time_limit":
        return (
            "**Time ran out before any solution was found.** That does not show that there is "
            f"none. {_bound(solved)}Allow longer with `--time-limit SECONDS`."
        )
    return "**The solver failed**, so there is no solution."


def _found(solved: Solved) -> str:
    solution, stated = solved.solution, solved.glossary.objective
    value = number(solution.objective or 0, 10)
    meaning = f" ({words(stated.meaning.rstrip('.'))})" if stated else ""
    if not solved.model.cost.any():
        return "**A solution was found.** The objective is constant, so any other is as good."
    if solved.status == "feasible":
        gap = f"The gap is {_percent(solution.gap)}. " if solution.gap is not None else ""
        return (
            f"**The best solution found has an objective of {value}**{meaning}. The solver stopped "
            f"before proving it best. {_bound(solved)}{gap}"
            "Allow longer with `--time-limit SECONDS`."
        )
    extreme = "lowest" if solved.model.sense == "minimize" else "highest"
    share = solution.gap or 0
    within = f" It is proved best to within {_percent(share)}." * (share > _SAME)
    return f"**Optimal: the {extreme} possible objective is {value}**{meaning}.{within}"


def _bound(solved: Solved) -> str:
    bound = solved.solution.bound
    if bound is None or not abs(bound) < 1e20:
        return ""
    side = "below" if solved.model.sense == "minimize" else "above"
    return f"No solution can be {side} {number(bound)}. "


def _percent(share: float) -> str:
    return f"{number(100 * share, 2)}%"


def _checked(solved: Solved) -> str:
    model = solved.model
    parts = [counted(len(model.rows), "constraint"), "the bounds"]
    parts += ["the whole numbers"] * bool(model.integer.any())
    if solved.source and solved.source.problem.text:
        caveat = "the model matches your words, so read the model below"
    else:
        caveat = f"the {'program' if solved.source else 'file'} states the problem that you mean"
    return (
        f"Verified: the solution satisfies the model ({listed([*parts, 'the objective'])} were "
        f"recomputed without the solver). That does not prove that {caveat}."
    )


def findings_section(findings: Sequence[Finding], most: int) -> Iterator[str]:
    if findings:
        yield "## Findings"
        ordered = sorted(findings, key=lambda finding: finding.severity != "fault")
        lines = [f"**{f.severity.title()}:** {words(f.message, 1000)}" for f in ordered[:most]]
        rest = len(findings) - most
        yield bullets(lines + [f"{rest:,} more are in result.json."] * (rest > 0))


def candidates_section(candidates: Sequence[Candidate]) -> Iterator[str]:
    if len(candidates) < 2:
        return
    yield "## Candidates"
    working = [each for each in candidates if each.status != "failed"]
    if _agree(candidates) and len(working) == len(candidates):
        yield f"All {len(candidates)} models that were written give this result."
        return
    rows = [
        [
            f"{each.number}" + " (shown here)" * each.chosen,
            _STATUSES[each.status],
            number(each.objective, 10) if each.verified and each.objective is not None else "",
            str(each.repairs),
            str(len(each.faults)),
        ]
        for each in candidates
    ]
    yield grid(["Model", "Outcome", "Objective", "Repairs", "Faults left"], rows, (2, 3, 4))
    if not _agree(candidates):
        yield "Models of the same words should agree. The words may bear more than one reading."


def _agree(candidates: Sequence[Candidate]) -> bool:
    """A model that failed or ran out of time contradicts nothing."""
    ended = [each for each in candidates if each.status not in ("failed", "time_limit")]
    kinds = {"optimal" if each.status == "feasible" else each.status for each in ended}
    values = [each.objective for each in ended if each.objective is not None]
    spread = max(values, default=0) - min(values, default=0)
    return len(kinds) < 2 and spread <= _SAME * max([1, *map(abs, values)])
