"""Putting disagreements to the arbiter. What it accepts joins the filter."""

from contextlib import suppress
from random import Random

from citeweave.agents.arbiter import Arbiter
from citeweave.coding.values import parse_literal, parse_output, show_input
from citeweave.core.errors import InputError, ModelError
from citeweave.workflows.code import _docket, _schedule
from citeweave.workflows.code._bench import Turn
from citeweave.workflows.code._state import Hearing, StepName
from citeweave.workflows.running import announce

# How many programs an output must lead by for one opinion in its favour to be enough.
_CLEAR_LEAD = 2


def review(turn: Turn) -> StepName:
    """Carry out the last ruling, filter the pool, and open the next hearing if there is one."""
    search = turn.search
    if search.hearings and search.hearings[-1].outcome == "open":
        _rule(turn, search.hearings[-1])
    search.pool = _docket.survivors(turn.contest.verdict())[: _schedule.POOL]
    if _schedule.may_hear(turn) and (hearing := _docket.next_hearing(turn)):
        hearing.entered = list(turn.contest.sources)
        search.hearings.append(hearing)
        return "arbitrate"
    return "aim"


def arbitrate(turn: Turn) -> StepName:
    """A second opinion sees each output in a new place, so a favourite letter decides nothing."""
    hearing = turn.search.hearings[-1]
    announce("Asking the arbiter again" if hearing.opinions else "Asking the arbiter")
    outputs = [rival.output for rival in hearing.rivals]
    Random(f"{turn.bench.request.seed} {len(turn.search.hearings)}").shuffle(outputs)
    if hearing.opinions:
        outputs = outputs[1:] + outputs[:1]
    ask = turn.allowance.asking("arbiter", varied=bool(hearing.opinions) or hearing.is_appeal)
    shown = show_input(turn.task, parse_literal(hearing.input))
    try:
        hearing.opinions.append(Arbiter(turn.task, ask, turn.bench.notes).judge(shown, outputs))
    except ModelError as error:
        if turn.bench.request.writes:
            raise
        turn.search.failure = str(error)
        hearing.outcome = "undecided"
        return "review"
    is_in_doubt = len(hearing.opinions) == 1 and not _is_enough(hearing)
    can_be_confirmed = hearing.opinions[0].kind != "unclear" and turn.allowance.calls_left
    return "arbitrate" if is_in_doubt and can_be_confirmed else "review"


def _is_enough(hearing: Hearing) -> bool:
    """One opinion stands only if most programs are clearly with it. Two must agree."""
    first, *later = hearing.opinions
    if later:
        return all(opinion == first for opinion in later)
    sides = {rival.output: len(rival.candidates) for rival in hearing.rivals}
    if first.kind != "output" or hearing.is_appeal:
        return False
    return sides.pop(first.output or "") - max(sides.values(), default=0) >= _CLEAR_LEAD


def _rule(turn: Turn, hearing: Hearing) -> None:
    given, opinion = parse_literal(hearing.input), hearing.opinions[0]
    hearing.outcome = "undecided"
    if not _is_enough(hearing):
        return
    if opinion.kind == "invalid":
        turn.contest.reject_input(given)
        hearing.outcome = "rejected"
    elif opinion.output is not None:
        with suppress(InputError):  # Its own output may be no literal.
            turn.contest.label(given, parse_output(turn.task, opinion.output), "arbiter")
            hearing.outcome = "labelled"
