"""Candidates for one task, the inputs that they were tried on, and what is known of the answers."""

import threading
from collections.abc import Iterable
from random import Random
from typing import Any, Literal

from citeweave.coding.attacking import input_space
from citeweave.coding.judging import (
    Campaign,
    Evidence,
    Judgement,
    Ledger,
    Probe,
    Split,
    Trials,
    Verdict,
    remarks,
    splits_of,
    tidy,
    verdict_of,
)
from citeweave.coding.running import Runner
from citeweave.coding.task import Input, Task
from citeweave.core.errors import InputError
from citeweave.core.progress import Progress, silent

__all__ = ["Contest", "Split", "Verdict"]

_VERSION = 1
_ATTACK_SECONDS = 60.0
_SHRINKING_SHARE = 0.25


class Contest:
    """Programs are run when something is asked about them, so enter them all first."""

    def __init__(
        self,
        task: Task,
        runner: Runner,
        *,
        seed: int = 0,
        stop: threading.Event | None = None,
        progress: Progress = silent,
    ) -> None:
        self.task = task
        self._seed = seed
        self._stop = stop
        self._progress = progress
        self._ledger = Ledger(task, runner)
        self._evidence = Evidence()
        self._space = input_space(task)
        self._tried = 0
        self._attacked: list[str] = []
        self._is_tidy = False
        self._judgement: Judgement | None = None

    @property
    def sources(self) -> dict[str, str]:
        return {name: entrant.source for name, entrant in self._ledger.entrants.items()}

    def enter(self, name: str, source: str) -> None:
        self._ledger.enter(name, source)
        self._changed()

    def attack(self, seconds: float | None = None) -> None:
        """Look for inputs on which the candidates that pass the examples differ, crash or hang.

        It tries a set number of inputs, so the seed decides the result unless `seconds` run out.
        """
        contenders = self._judge().contenders
        if set(contenders) <= set(self._attacked):
            return
        self._judgement = None
        programs = self._ledger.programs()
        space = input_space(self.task, [programs[program].source for program in contenders])
        seconds = _ATTACK_SECONDS if seconds is None else seconds
        trials = Trials(self._ledger, space, seconds * (1 - _SHRINKING_SHARE), self._stop)
        campaign = Campaign(trials, self._evidence, Random(f"{self._seed} {self._tried}"))
        campaign.attack(self._progress)
        trials.allow(seconds * _SHRINKING_SHARE)
        trials.confirm_stalls()
        tidy(trials, self._evidence)
        self._tried += campaign.tried
        self._attacked = contenders
        self._is_tidy = True

    def propose(self, inputs: Iterable[Input]) -> list[Split]:
        """Try inputs from elsewhere. Return those that are valid and split the candidates."""
        probes = [self._add(given) for given in inputs]
        judgement = self._judge()
        return splits_of(judgement, [r for r in judgement.rulings if r.probe in probes])

    def splits(self) -> list[Split]:
        """Disagreements that nobody has labelled, most informative first."""
        judgement = self._settle()
        return splits_of(judgement, judgement.open_questions())

    def label(self, input: Input, expected: Any, basis: Literal["arbiter", "user"]) -> None:
        key = self._ledger.keep(Probe(input, 1.0)).key
        if basis == "user":
            self._evidence.user[key] = expected
        else:
            self._evidence.arbiter.setdefault(key, []).append(expected)
        self._changed()

    def reject_input(self, input: Input) -> None:
        """Note that the task does not allow an input."""
        self._evidence.dismissed.append(Probe(input, 0.0).key)
        self._changed()

    def suggest(self, input: Input, expected: Any) -> None:
        """Add a model-written test, which is weak evidence."""
        if probe := self._add(input):
            self._evidence.suggested.setdefault(probe.key, []).append(expected)

    def fails(self, name: str) -> int:
        """How many of the found tests a candidate fails."""
        judgement, program = self._judge(), self._ledger.entrants[name].key
        self._sit(judgement, [program])
        return sum(judgement.fails(program, test) for test in judgement.tests)

    def example_rate(self, name: str) -> float:
        ledger, entrant = self._ledger, self._ledger.entrants[name]
        ledger.run([entrant.key], ledger.examples, ledger.full_seconds())
        if not ledger.examples:
            return float(entrant.problem is None)
        return ledger.examples_passed(entrant.key) / len(ledger.examples)

    def verdict(self) -> Verdict:
        judgement = self._settle()
        self._sit(judgement, filter(self._ledger.answers, self._ledger.programs()))
        return verdict_of(judgement, self._tried, list(remarks(judgement, self._space)))

    def to_state(self) -> dict[str, Any]:
        return {
            "version": _VERSION,
            "seed": self._seed,
            "sources": list(map(list, self.sources.items())),
            "examples": [probe.to_state() for probe in self._ledger.examples],
            "probes": [probe.to_state() for probe in self._ledger.probes.values()],
            "evidence": self._evidence.to_state(),
            "tried": self._tried,
            "attacked": list(self._attacked),
            "tidy": self._is_tidy,
        }

    @classmethod
    def from_state(
        cls,
        state: dict[str, Any],
        task: Task,
        runner: Runner,
        *,
        seed: int | None = None,
        stop: threading.Event | None = None,
        progress: Progress = silent,
    ) -> "Contest":
        if state.get("version") != _VERSION:
            raise InputError("Another version of Citeweave saved this search. Start it afresh.")
        seed = state["seed"] if seed is None else seed
        contest = cls(task, runner, seed=seed, stop=stop, progress=progress)
        for name, source in state["sources"]:
            contest.enter(name, source)
        contest._ledger.examples = [Probe.from_state(probe) for probe in state["examples"]]
        for probe in state["probes"]:
            contest._ledger.keep(Probe.from_state(probe))
        contest._evidence = Evidence.from_state(state["evidence"])
        contest._tried = state["tried"]
        contest._attacked = list(state["attacked"])
        contest._is_tidy = state["tidy"]
        return contest

    def _add(self, given: Input) -> Probe | None:
        probe = Probe(given, self._space.grade(given))
        if not probe.validity or probe.key in self._evidence.dismissed:
            return None
        probe.heavy = self._space.heavy(given)
        self._tried += probe.key not in self._ledger.probes
        self._changed()
        return self._ledger.keep(probe)

    def _sit(self, judgement: Judgement, programs: Iterable[str]) -> None:
        """Run the found tests on programs that are not contenders."""
        probes = [test.probe for test in judgement.tests]
        self._ledger.run(programs, probes, self._ledger.brief_seconds())

    def _changed(self) -> None:
        self._judgement, self._is_tidy = None, False

    def _settle(self) -> Judgement:
        """The judgement, with the inputs that it shows shrunk."""
        if not self._is_tidy and self._judge().contenders:
            seconds = _ATTACK_SECONDS * _SHRINKING_SHARE
            tidy(Trials(self._ledger, self._space, seconds, self._stop), self._evidence)
            self._judgement, self._is_tidy = None, True
        return self._judge()

    def _judge(self) -> Judgement:
        if self._judgement is None:
            ledger = self._ledger
            ledger.run(ledger.programs(), ledger.examples, ledger.full_seconds())
            probes = sorted(
                ledger.probes.values(), key=lambda p: (p.heavy, -p.validity, len(p.key))
            )
            ledger.run(ledger.contenders(), probes, ledger.brief_seconds())
            self._judgement = Judgement(ledger, self._evidence)
        return self._judgement
