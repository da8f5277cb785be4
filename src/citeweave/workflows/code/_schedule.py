"""How calls are shared out. With plenty this is the paper's schedule; with few, writing wins."""

from citeweave.workflows.code._bench import Turn

ITERATIONS = 16
POOL = 8
ROLLOUTS = 2
PENALTY = 0.1

# Programs in a row that join the pool with no disagreement found, after which the search ends.
_SETTLED = 4
_CALLS_A_HEARING = 2
_MOST_HEARINGS = 40
_ATTACKER_SHARE = 1 / 5
_ARBITER_SHARE = 1 / 3


def is_over(turn: Turn) -> bool:
    search = turn.search
    return (
        not turn.bench.request.writes
        or len(search.attempts) >= ITERATIONS
        or search.agreeing >= _SETTLED
        or _spare(turn) < 1
    )


def may_think(turn: Turn) -> bool:
    return _spare(turn) >= 2


def may_attack(turn: Turn, calls: int = 1) -> bool:
    """The attacker gets its share, or all that the solver and the arbiter could not use."""
    total = turn.bench.request.calls
    share = max(total * _ATTACKER_SHARE, total * (1 - _ARBITER_SHARE) - 2 * ITERATIONS)
    return _spare(turn) >= calls and turn.allowance.used_by("attacker") + calls <= share


def may_hear(turn: Turn) -> bool:
    allowance = turn.allowance
    is_within_share = allowance.used_by("arbiter") < turn.bench.request.calls * _ARBITER_SHARE
    has_room = allowance.calls_left > 0 and len(turn.search.hearings) < _MOST_HEARINGS
    return has_room and (is_within_share or is_over(turn))


def _spare(turn: Turn) -> int:
    """A second program in the pool is of use only if a dispute with it can still be heard."""
    is_small = turn.bench.request.calls <= 2 * _CALLS_A_HEARING
    held_back = _CALLS_A_HEARING if turn.search.pool and not is_small else 0
    return turn.allowance.calls_left - held_back
