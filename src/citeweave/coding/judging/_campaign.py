"""One attack: make inputs, run the contenders, breed from what splits them, and shrink."""

import threading
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from citeweave.coding.attacking import Space, size
from citeweave.coding.judging._evidence import Evidence
from citeweave.coding.judging._judgement import TESTABLE, Judgement, Ruling
from citeweave.coding.judging._ledger import Ledger, Probe, alike
from citeweave.coding.judging._verdict import MOST_DISPUTES
from citeweave.coding.running import Behaviour
from citeweave.coding.task import Input
from citeweave.core.errors import StoppedError
from citeweave.core.progress import Progress

_RUNS = 12_000
_INPUTS = (450, 3000)
_ROUNDS = 3
_SCOUTS = 5
_PATIENCE = 3
_KEPT_ALIKE = 3
_SHRINKS = (12, 60)
_MOST_CHARACTERS = 60_000
_PASSED_OVER = Behaviour("skipped", error="It had already run out of time too often")


@dataclass
class Campaign:
    ledger: Ledger
    evidence: Evidence
    space: Space
    rng: Random
    seconds: float | None
    stop: threading.Event | None
    progress: Progress
    tried: int = 0

    def __post_init__(self) -> None:
        self._deadline = None if self.seconds is None else time.monotonic() + self.seconds
        self._programs = self.ledger.contenders()
        self._seen = {probe.key for probe in self.ledger.examples} | set(self.ledger.probes)
        self._seen.update(self.evidence.dismissed)
        self._stalls: Counter[tuple[str, bool]] = Counter()

    def attack(self) -> None:
        runs = _RUNS // (3 if self.ledger.task.kind == "stdin" else 1)
        budget = max(_INPUTS[0], min(_INPUTS[1], runs // len(self._programs)))
        share = budget // (_ROUNDS + 1)
        edges = self.space.edges(self.rng)
        edges = edges[:share] + self.rng.sample(edges[share:], min(len(edges[share:]), share // 2))
        self._try([*edges, *self.space.draw(min(share // 2, 300), self.rng)])
        for done in range(1, _ROUNDS + 1):
            self.progress("Attacking", done, _ROUNDS + 2)
            if self._has_time():
                self._try(self._bred(share), share)
        if self._has_time():
            self._try(self.space.large(self.rng))
        self.progress("Attacking", _ROUNDS + 1, _ROUNDS + 2)
        self._confirm_stalls()
        self.tidy()
        self.progress("Attacking", _ROUNDS + 2, _ROUNDS + 2)

    def tidy(self) -> None:
        """Shrink the inputs that will be shown, and see whether their results hold on a rerun."""
        judgement = Judgement(self.ledger, self.evidence)
        shown = [*judgement.disputes()[:MOST_DISPUTES], *judgement.tests]
        shown += judgement.open_questions()[:2] + judgement.common_failures()[:1]
        for ruling in shown[: _SHRINKS[0]]:
            if not ruling.probe.shrunk and not self.evidence.labelled(ruling.probe.key):
                self.shrink(ruling)
        self._rerun()

    def shrink(self, ruling: Ruling) -> Probe:
        """A smaller input, as valid, on which one program of each side still does as it did."""
        start = best = ruling.probe
        start.shrunk = True
        groups = sorted(start.groups(self._programs), key=lambda group: -len(group[1]))
        if any(outcome.status in ("timeout", "limit") for outcome, _ in groups):
            return start
        witnesses = [group[0] for _, group in groups[:4]] + [group[-1] for _, group in groups[:2]]
        witnesses = list(dict.fromkeys(witnesses))
        # A crowd is asked only at the end, so there the steps are few.
        steps = _SHRINKS[1] if len(self._programs) <= _SCOUTS else 4
        for _ in range(steps):
            if not self._has_time() or (step := self._step(best, witnesses)) is None:
                break
            best = step
        best.shrunk = True
        self._run(self._programs, [best])
        return self.ledger.keep(best)

    def _step(self, probe: Probe, witnesses: Sequence[str]) -> Probe | None:
        bar = min(probe.validity, 0.7) if probe.validity >= TESTABLE else probe.validity
        bulk, pattern = size(probe.input), probe.pattern(witnesses)
        options = (given for given in self.space.smaller(probe.input) if size(given) < bulk)
        probes = (self._probe(given) for given in options)
        valid = (p for p in probes if p.validity >= bar and p.key not in self.evidence.dismissed)
        while batch := list(islice(valid, 60 if bulk < 2000 else 8)):
            self._run(witnesses, batch)
            if same := [option for option in batch if option.pattern(witnesses) == pattern]:
                return min(same, key=lambda option: size(option.input))
            if not self._has_time():
                break
        return None

    def _has_time(self) -> bool:
        if self.stop is not None and self.stop.is_set():
            raise StoppedError("The attack was stopped.")
        return self._deadline is None or time.monotonic() < self._deadline

    def _probe(self, given: Input) -> Probe:
        return Probe(given, self.space.grade(given), heavy=self.space.heavy(given))

    def _bred(self, count: int) -> Iterable[Input]:
        """Mutations of the examples, of inputs that split, and of each other."""
        examples = [probe.input for probe in self.ledger.examples if len(probe.key) < 2000]
        kept = [p for p in self.ledger.probes.values() if p.validity > 0.3 and len(p.key) < 300]
        splitting = [p.input for p in kept if len(p.groups(self._programs)) > 1]
        others = [p.input for p in kept] + self.space.draw(20, self.rng)
        pools = [pool for pool in (examples, splitting, others) if pool]
        for _ in range(3 * count if pools else 0):
            child = self.space.mutate(self.rng.choice(self.rng.choice(pools)), self.rng)
            if len(repr(child)) < 200:
                others.append(child)
            yield child

    def _try(self, inputs: Iterable[Input], most: int | None = None) -> None:
        probes = sorted(islice(self._new(inputs), most), key=lambda probe: len(probe.key))
        self.tried += len(probes)
        light, heavy = ([p for p in probes if p.heavy is flag] for flag in (False, True))
        self._run(self._programs, light)
        if heavy and len(self._programs) > _SCOUTS:
            heavy = self._scouted(heavy)
        self._run(self._programs, heavy)
        for probe in [*light, *heavy]:
            self.ledger.keep(probe)
        self._prune()

    def _new(self, inputs: Iterable[Input]) -> Iterable[Probe]:
        for given in inputs:
            probe = Probe(given, 0.0)
            if probe.key not in self._seen and len(probe.key) <= _MOST_CHARACTERS:
                self._seen.add(probe.key)
                probe.validity, probe.heavy = self.space.grade(given), self.space.heavy(given)
                if probe.validity > 0.1:
                    yield probe

    def _scouted(self, probes: list[Probe]) -> list[Probe]:
        """Spare a crowd the inputs that most of a few cannot finish, or that give huge outputs."""
        scouts = self._programs[:: len(self._programs) // 3][:3]
        self._run(scouts, probes)

        def finished(probe: Probe) -> int:
            seen = filter(None, map(probe.behaviour, scouts))
            return sum(each.status in ("ok", "error") and not _is_bulky(each) for each in seen)

        return [probe for probe in probes if finished(probe) >= 2]

    def _run(self, programs: Sequence[str], probes: Sequence[Probe]) -> None:
        """A program that keeps stalling is passed over, as every stall costs the whole limit."""
        self._has_time()
        heavy = all(probe.heavy for probe in probes)
        for program in programs:
            if self._stalls[program, False] + heavy * self._stalls[program, True] >= _PATIENCE:
                for probe in (probe for probe in probes if program not in probe.by):
                    probe.record(program, _PASSED_OVER, self.ledger.task.comparison)
        self.ledger.run(programs, probes, self.ledger.brief_seconds())
        for probe in probes:
            for outcome, group in probe.groups(programs):
                if outcome.status in ("timeout", "limit"):
                    self._stalls.update((program, probe.heavy) for program in group)

    def _prune(self) -> None:
        """Keep the few smallest inputs of each kind, so that the record stays small."""
        counts: Counter[object] = Counter()
        for probe in sorted(self.ledger.probes.values(), key=lambda probe: len(probe.key)):
            pattern = probe.pattern(self._programs)
            kind = (pattern, round(probe.validity, 1), probe.heavy)
            if len(set(pattern)) == 1:  # a variety of these is worth breeding from
                kind = (pattern, _sort_of(probe.outcomes[:1]), probe.heavy)
            counts[kind] += 1
            if counts[kind] > _KEPT_ALIKE and not (
                probe.shrunk or self.evidence.mentions(probe.key)
            ):
                del self.ledger.probes[probe.key]

    def _confirm_stalls(self) -> None:
        """Give each program that stalled much longer on one input. Only that can count against it."""
        probes = sorted(
            self.ledger.probes.values(), key=lambda p: (p.validity < TESTABLE, p.heavy, len(p.key))
        )
        crowd = len(self._programs) > _SCOUTS
        for program in self._programs:
            stalled = [
                p for p in probes if (seen := p.behaviour(program)) and seen.status == "timeout"
            ]
            if crowd or not stalled or not self._has_time():
                continue
            for probe in stalled:
                probe.record(program, _PASSED_OVER, self.ledger.task.comparison)
            for probe in dict.fromkeys([stalled[0], stalled[-1]]):
                del probe.by[program]
                self.ledger.run([program], [probe], self.ledger.full_seconds())
                if probe.outcomes[probe.by[program]].status == "timeout":
                    probe.heavy = probe.heavy and not self.space.bounded
                    break

    def _rerun(self) -> None:
        judgement = Judgement(self.ledger, self.evidence)
        shown = [r.probe for r in [*judgement.tests, *judgement.disputes()[:MOST_DISPUTES]]]
        steady = [p for p in shown if all(o.status != "timeout" for o in p.outcomes)]
        if len(self._programs) > _SCOUTS or not self._has_time():
            return
        probes = [*self.ledger.examples, *steady, *islice(self.ledger.probes.values(), 10)]
        probes = [
            p for p in dict.fromkeys(probes) if all(o.status != "timeout" for o in p.outcomes)
        ]
        again = [Probe(probe.input, probe.validity) for probe in probes]
        self.ledger.run(self._programs, again[::-1], self.ledger.brief_seconds())
        comparison = self.ledger.task.comparison
        for probe, second in zip(probes, again, strict=True):
            for program in self._programs:
                one, other = probe.behaviour(program), second.behaviour(program)
                if (
                    one
                    and other
                    and other.status != "timeout"
                    and not alike(one, other, comparison)
                ):
                    probe.unsteady = sorted({*probe.unsteady, program})


def _is_bulky(behaviour: Behaviour) -> bool:
    value = behaviour.value
    if isinstance(value, int):
        return value.bit_length() > 20_000
    return hasattr(value, "__len__") and len(value) > (5000 if isinstance(value, str) else 300)


def _sort_of(outcomes: Sequence[Behaviour]) -> object:
    value = outcomes[0].value if outcomes else None
    if isinstance(value, int):
        return max(-1, min(value, 4))
    if isinstance(value, str) and value.strip().isalpha() and len(value) < 6:
        return value.strip()[:1].lower() < "o"
    return min(len(value), 4) if hasattr(value, "__len__") else None  # type: ignore[arg-type]
