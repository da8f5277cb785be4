"""Which of a conversation's papers a pointer means."""

from citeweave.agents.planner._plan import Pick, Turn
from citeweave.agents.planner._pointers import NEXT, Pointer
from citeweave.core.errors import PaperNotFoundError
from citeweave.core.questions import Question
from citeweave.core.text import counted

_NAME_IT = "Name the paper by its title or DOI."


def referent(pointer: Pointer, history: list[Turn], *, counting_on: bool = False) -> Pick:
    """With `counting_on`, a number goes on along the list that the last subject came from."""
    ranks = pointer.ranks
    for turn in reversed(history):
        if ranks is None and turn.subjects:
            return Pick(ranks=[len(turn.subjects)], ids=turn.subjects)
        if ranks is None and _found_no_subject(turn):
            raise PaperNotFoundError(f"The last question did not settle on a paper. {_NAME_IT}")
        # An answer about one listed paper leaves the earlier list in view.
        goes_back = counting_on or (ranks is not None and len(turn.papers) <= 1)
        if listed := (goes_back and turn.picked_from) or turn.papers:
            return _from_list(listed, ranks, turn).model_copy(update={"order": pointer.order})
    raise PaperNotFoundError(
        f"No earlier answer in this conversation lists papers to refer to. {_NAME_IT}"
    )


def last_topic(history: list[Turn]) -> str | None:
    """A look at one listed paper leaves the list's topic in view."""
    lists = [turn.plan.moves for turn in history if turn.plan.moves[-1].intent != "show"]
    return topic_of(lists[-1]) if lists else None


def topic_of(moves: list[Question]) -> str | None:
    return moves[-1].topic if moves and not moves[-1].papers else None


def following(ranks: list[int], turn: Turn) -> list[int]:
    """The ranks, with "the next one" worked out."""
    picked = [rank for pick in turn.plan.picks.values() if pick.is_ordinal for rank in pick.ranks]
    return [max([1, *picked[-1:]]) + 1 if rank == NEXT else rank for rank in ranks]


def _found_no_subject(turn: Turn) -> bool:
    return turn.offers_a_choice or bool(turn.plan.moves[-1].papers and not turn.papers)


def _from_list(listed: list[str], ranks: list[int] | None, turn: Turn) -> Pick:
    if not ranks:
        return Pick(ranks=[1] if ranks is None else list(range(1, len(listed) + 1)), ids=listed)
    ranks = following(ranks, turn)
    if ranks[0] > len(listed):
        raise PaperNotFoundError(
            f"The last list had {counted(len(listed), 'paper')}, so there is no number {ranks[0]}. "
            + _NAME_IT
        )
    return Pick(ranks=[rank for rank in ranks if rank <= len(listed)], ids=listed, is_ordinal=True)
