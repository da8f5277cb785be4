"""The steps that take one candidate from words to a solved model."""

from citeweave.agents.modeller import Modeller
from citeweave.core.errors import ModelError
from citeweave.core.optima import Candidate
from citeweave.llm import UnusableReplyError
from citeweave.optimization.building import BuildError
from citeweave.workflows.optimize._bench import Bench, Examined
from citeweave.workflows.optimize._state import Draft
from citeweave.workflows.running import announce

MOST_REPAIRS = 4

_VARIABLES_NAMED = 8


def specify(draft: Draft, modeller: Modeller) -> None:
    announce("Stating the sets, variables and constraints")
    try:
        draft.specification = modeller.specify()
    except UnusableReplyError as error:
        draft.warnings.append(
            "The problem could not be stated as sets, variables and constraints, so the model was "
            f"not held against any statement. Read it with care. {error}"
        )


def write(draft: Draft, modeller: Modeller) -> None:
    announce("Writing the model")
    try:
        draft.program = modeller.write(draft.specification)
    except UnusableReplyError as error:
        draft.objections, draft.is_final = [str(error)], True


def repair(draft: Draft, modeller: Modeller) -> None:
    assert draft.program
    draft.repairs += 1
    announce(f"Repair {draft.repairs} of at most {MOST_REPAIRS}: {_headline(draft.objections)}")
    try:
        program = modeller.repair(draft.specification, draft.program, draft.objections)
    except ModelError as error:
        if not (draft.best or isinstance(error, UnusableReplyError)):
            raise
        draft.warnings.append(f"Repairs ended early. {error}")
        program = draft.program
    draft.is_final = program == draft.program
    draft.program = program


def examine(draft: Draft, bench: Bench) -> None:
    if draft.is_final or not draft.program:
        return
    try:
        draft.objections = bench.examine(bench.source(draft.specification, draft.program)).faults
    except BuildError as error:
        draft.objections = [str(error)]
        return
    if draft.best is None or len(draft.objections) <= len(draft.faults):
        draft.best, draft.faults = draft.program, draft.objections


def solve(draft: Draft, bench: Bench, number: int) -> None:
    """Give the draft its outcome, or else the objection that it is unbounded.

    An infeasible model is never sent back: the easy repair is to drop one of the user's limits.
    """
    outcome = Candidate(number=number, status="failed", repairs=draft.repairs)
    if not draft.best:
        draft.outcome = outcome.model_copy(update={"faults": draft.objections})
        return
    solution = bench.solve(best_of(draft, bench))
    if solution.status == "unbounded" and not draft.was_unbounded and may_repair(draft):
        names = ", ".join(list(solution.unbounded)[:_VARIABLES_NAMED]) or "some variables"
        draft.was_unbounded, draft.program = True, draft.best
        draft.objections = [
            f"The model is unbounded: {names} can move without limit. Look for a missing domain, "
            "bound or constraint that the problem states."
        ]
        return
    if draft.was_unbounded and solution.status != "unbounded":
        draft.warnings.append(
            "An earlier program was unbounded, and was changed. Check that every limit in the "
            "model is one of yours."
        )
    facts = {"status": solution.status, "objective": solution.objective}
    draft.outcome = outcome.model_copy(
        update=facts | {"verified": solution.verified, "faults": draft.faults}
    )


def may_repair(draft: Draft) -> bool:
    return not draft.is_final and draft.repairs < MOST_REPAIRS


def best_of(draft: Draft, bench: Bench) -> Examined:
    assert draft.best
    return bench.examine(bench.source(draft.specification, draft.best))


def _headline(objections: list[str]) -> str:
    return objections[0].strip().partition("\n")[0][:160].rstrip(".:")
