"""The solver's half of an iteration: select, think, write, filter, and at the end back up."""

from citeweave.agents.solver import Solver
from citeweave.coding.trees import ROOT
from citeweave.workflows.code import _docket, _schedule
from citeweave.workflows.code._bench import Turn
from citeweave.workflows.code._state import Attempt, StepName
from citeweave.workflows.running import announce

# Of the time left. The rest is for the model, and for shrinking what was found.
_SEARCHING_SHARE = 1 / 20
_COMPARING_SHARE = 1 / 2
_AMPLE_SECONDS = 20


def enter(turn: Turn) -> StepName:
    """The user's programs and rulings go first."""
    for name, source in turn.bench.given.items():
        turn.contest.enter(name, source)
    for ruling in turn.bench.rulings:
        turn.contest.label(ruling.input, ruling.expected, "user")
    if not turn.bench.given:
        return "select"
    _attack_without_a_model(turn)
    return "review"


def select(turn: Turn) -> StepName:
    """A leaf has its own program written before it is given children."""
    if _schedule.is_over(turn):
        return "conclude"
    search = turn.search
    leaf = search.solver.select()
    search.attempts.append(Attempt(node=leaf))
    is_tried = search.solver.nodes[leaf].visits > 0
    return "think" if is_tried and _schedule.may_think(turn) else "write"


def think(turn: Turn) -> StepName:
    announce(f"{_iteration(turn)}: thinking")
    search, attempt = turn.search, turn.search.attempts[-1]
    solver = Solver(turn.task, turn.allowance.asking("solver", varied=True), turn.bench.notes)
    thoughts, search.draft = solver.think(search.solver.path(attempt.node), _setback(turn))
    attempt.node = search.solver.expand(attempt.node, thoughts)
    return "filter" if search.draft else "write"


def write(turn: Turn) -> StepName:
    announce(f"{_iteration(turn)}: writing a program")
    search = turn.search
    ask = turn.allowance.asking("solver", varied=search.solver.nodes[ROOT].visits > 0)
    thoughts = search.solver.path(search.attempts[-1].node)
    search.draft = Solver(turn.task, ask, turn.bench.notes).write(thoughts)
    return "filter"


def filter_draft(turn: Turn) -> StepName:
    search, contest = turn.search, turn.contest
    if search.draft:
        name = f"attempt-{len(search.attempts)}"
        while name in contest.sources:  # The user's own may have any name.
            name += "b"
        is_new = search.draft not in contest.sources.values()
        contest.enter(name, search.draft)
        search.attempts[-1].name, search.draft = name, None
        if contest.example_rate(name) == 1 and is_new:
            _attack_without_a_model(turn)
    search.rollouts = _schedule.ROLLOUTS
    return "review"


def back_up(turn: Turn) -> StepName:
    """Every reward is worked out afresh, so a penalty comes late and goes with its label."""
    search, contest = turn.search, turn.contest
    if not search.attempts:
        return "select"
    latest = search.attempts[-1]
    search.solver.back_up(latest.node, 0.0)
    for attempt in search.attempts:
        if name := attempt.name:
            reward = contest.example_rate(name) - _schedule.PENALTY * contest.fails(name)
            search.solver.revise(attempt.node, reward - attempt.reward)
            attempt.reward = reward
    if latest.name and contest.example_rate(latest.name) == 1:
        is_agreed = not contest.fails(latest.name) and not _docket.open_splits(turn)
        search.agreeing = search.agreeing + 1 if is_agreed else 0
    return "select"


def _attack_without_a_model(turn: Turn) -> None:
    announce("Looking for inputs on which the programs differ")
    share = _SEARCHING_SHARE if turn.bench.request.writes else _COMPARING_SHARE
    seconds = turn.allowance.seconds_left * share
    turn.contest.attack(None if seconds >= _AMPLE_SECONDS else seconds)


def _setback(turn: Turn) -> str | None:
    """What was wrong with the last program written from this line of thought."""
    *earlier, latest = turn.search.attempts
    name = next((one.name for one in reversed(earlier) if one.node == latest.node), None)
    verdict = turn.contest.verdict()
    problems = [one.problem for one in verdict.standings if one.name == name and one.problem]
    problems += [
        f"For the input {test.input} it must give {test.expected}"
        for test in _docket.accepted(verdict)
        if name in test.defeated
    ]
    return next(iter(problems), None)


def _iteration(turn: Turn) -> str:
    return f"Iteration {len(turn.search.attempts)} of at most {_schedule.ITERATIONS}"
