"""How many faults, planted by code in the programs of `replies/`, are caught without solving.

Each kind is planted equally often, in one program after another, at a place drawn with a fixed
seed. The specification is left as it was. A draw is passed over only if it leaves the model
unchanged, or if a program that should still run does not. A fault is caught if the build fails or
the checks find something that they did not find before, and sent back if that asks for a repair.
"""

import random
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.modelling import Replies, all_replies
from benchmarks.planting import Plant, Planter
from citeweave.optimization.auditing import audit, parameters_of
from citeweave.optimization.building import BuildError, build
from citeweave.optimization.linear import LinearModel
from citeweave.optimization.problem import read_problem
from citeweave.sandbox import Sandbox

_SEED = 0
Way = Callable[[Planter], Iterator[Plant]]
KINDS: dict[str, dict[str, Way]] = {
    "Syntax": {"a lost bracket": Planter.unclosed_calls},
    "Wrong column": {
        "a misspelt name": Planter.misspelt_columns,
        "another column of the table": Planter.swapped_columns,
    },
    "Ignored table": {
        "never opened": Planter.unopened_tables,
        "read only for its keys": Planter.tables_read_for_keys,
    },
    "Dropped constraint family": {"not declared": Planter.dropped_families},
    "Flipped sense": {"of the objective": Planter.flipped_senses},
}
_EXTRA = "Apart: a constraint's inequality reversed"
_MAY_CRASH = (Planter.unclosed_calls, Planter.misspelt_columns, Planter.swapped_columns)


@dataclass(frozen=True)
class Trial:
    instance: str
    what: str
    caught: bool
    sent_back: bool


class Subject:
    """A correct program, with what the checks say of it."""

    def __init__(self, replies: Replies, instances: Path, sandbox: Sandbox) -> None:
        self._name, self._spec, self._sandbox = replies.name, replies.specification, sandbox
        self._problem = read_problem(instances / replies.name)
        self._tables = {name: table.frame for name, table in self._problem.tables.items()}
        self.planter = Planter(replies.program, self._spec, self._tables)
        self._model, self._findings = self._checked(replies.program)

    def trial(self, plant: Plant, *, may_crash: bool) -> Trial | None:
        try:
            model, findings = self._checked(plant.program())
        except BuildError:
            return Trial(self._name, plant.what, True, True) if may_crash else None
        if _is_same(model, self._model):
            return None
        new = [finding for finding in findings if finding not in self._findings]
        return Trial(self._name, plant.what, bool(new), any(f.severity == "fault" for f in new))

    def _checked(self, program: str):
        parameters = parameters_of(self._spec, self._problem)
        built = build(program, self._tables, parameters, self._sandbox)
        return built.model, audit(self._problem, self._spec, built, program)


def measure(instances: Path, replies: Sequence[Replies] | None = None) -> str:
    sandbox = Sandbox()
    subjects = [Subject(each, instances, sandbox) for each in replies or all_replies()]
    rows, everything = [], []
    for kind, ways in KINDS.items():
        count = len(subjects) // len(ways)
        by_way = {name: trials(subjects, way, count) for name, way in ways.items()}
        everything += (of_kind := [trial for some in by_way.values() for trial in some])
        rows.append(_row(kind, of_kind))
        if len(ways) > 1:
            rows += [_row(f"… {name}", some) for name, some in by_way.items()]
    extra = trials(subjects, Planter.flipped_inequalities, len(subjects))
    return "\n".join(
        [
            "| Fault | Planted | Caught | Sent back for repair |",
            "|---|---|---|---|",
            *rows,
            _row("**All five kinds**", everything),
            _row(_EXTRA, extra),
            "",
            *(f"- Missed in {one.instance}: {one.what}" for one in everything if not one.caught),
        ]
    )


def trials(subjects: Sequence[Subject], way: Way, count: int) -> list[Trial]:
    """One in each program that has a place for it, and then a second, until there are enough."""
    chance = random.Random(f"{_SEED} {way.__name__}")

    def in_turn(subject: Subject) -> Iterator[Trial]:
        plants = list(way(subject.planter))
        chance.shuffle(plants)
        return filter(None, (subject.trial(p, may_crash=way in _MAY_CRASH) for p in plants))

    waiting = [in_turn(subject) for subject in chance.sample(subjects, len(subjects))]
    found = []
    while waiting and len(found) < count:
        if trial := next(turn := waiting.pop(0), None):
            found.append(trial)
            waiting.append(turn)
    return found


def _is_same(one: LinearModel, other: LinearModel) -> bool:
    def arrays(model: LinearModel) -> list:
        matrix, rows, variables = model.matrix, model.rows, model.variables
        limits = [rows.lower, rows.upper, variables.lower, variables.upper]
        objective = [model.sense, model.cost, model.offset]
        return [*objective, *limits, model.integer, matrix.indptr, matrix.indices, matrix.data]

    return all(map(np.array_equal, arrays(one), arrays(other)))


def _row(name: str, some: Sequence[Trial]) -> str:
    counts = [sum(trial.caught for trial in some), sum(trial.sent_back for trial in some)]
    shares = (f"{count} ({count / max(len(some), 1):.0%})" for count in counts)
    return f"| {name} | {len(some)} | {' | '.join(shares)} |"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Usage: python -m benchmarks.planted_faults MIPLIB_NL_FOLDER")
    print(measure(Path(sys.argv[1])))
