"""One rollout of the attacker's: pick a strategy, write inputs, run the pool, and back up."""

from citeweave.agents.attacker import OPENINGS, Attacker
from citeweave.coding.trees import ROOT
from citeweave.coding.values import literal, parse_literal
from citeweave.workflows.code import _schedule
from citeweave.workflows.code._bench import Turn
from citeweave.workflows.code._state import StepName
from citeweave.workflows.running import announce

_PROGRAMS_SHOWN = 2
_LONGEST_INPUT = 100_000


def aim(turn: Turn) -> StepName:
    search, tree = turn.search, turn.search.attacker
    if not (search.rollouts and len(search.pool) >= 2 and _schedule.may_attack(turn)):
        search.rollouts = 0
        return "back_up"
    search.rollouts -= 1
    if not tree.nodes[ROOT].children:
        tree.expand(ROOT, OPENINGS)
    search.strategy = tree.select()
    is_tried = tree.nodes[search.strategy].visits > 0
    return "strategise" if is_tried and _schedule.may_attack(turn, calls=2) else "probe"


def strategise(turn: Turn) -> StepName:
    announce("Refining a strategy of attack")
    search, tree = turn.search, turn.search.attacker
    strategies = _attacker(turn).strategies(tree.path(search.strategy))
    search.strategy = tree.expand(search.strategy, strategies)
    return "probe"


def probe(turn: Turn) -> StepName:
    announce("Writing inputs to tell the programs apart")
    inputs = _attacker(turn).inputs(turn.search.attacker.path(turn.search.strategy))
    turn.search.probes = [text for text in map(literal, inputs) if len(text) <= _LONGEST_INPUT]
    return "compare"


def compare(turn: Turn) -> StepName:
    search = turn.search
    splits = turn.contest.propose([parse_literal(text) for text in search.probes])
    divergence = max((split.divergence for split in splits), default=0.0)
    search.attacker.back_up(search.strategy, divergence)
    search.probes = []
    return "review"


def _attacker(turn: Turn) -> Attacker:
    """It sees the newest programs, which have been attacked the least."""
    sources = dict.fromkeys(turn.contest.sources[name] for name in reversed(turn.search.pool))
    ask = turn.allowance.asking("attacker", varied=True)
    return Attacker(turn.task, ask, list(sources)[:_PROGRAMS_SHOWN])
