"""What the next question may refer to."""

from collections.abc import Sequence

from citeweave.agents.planner import Plan, Turn
from citeweave.agents.researcher import Call
from citeweave.core.answers import Answer
from citeweave.workflows.ask._moves import listed


def turn_of(question: str, plan: Plan, answer: Answer, calls: Sequence[Call]) -> Turn | None:
    if not plan.moves:
        return None
    picks = plan.picks_of(plan.moves[-1])
    counted_along = [pick for pick in picks if pick.is_ordinal]
    # After a question about each of several papers, "it" is the first paper listed.
    is_of_each = any(pick.ranks[1:] for pick in picks)
    return Turn(
        question=question,
        plan=plan,
        papers=[hit.id for hit in answer.papers or answer.candidates],
        offers_a_choice=bool(answer.candidates),
        subjects=[] if is_of_each else [paper.id for paper in answer.subjects],
        picked_from=listed(counted_along[-1], calls) if counted_along else [],
    )
