"""How much each program's vote counts."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain

from citeweave.coding.judging._evidence import Evidence
from citeweave.coding.judging._ledger import Ledger, Probe

_SUGGESTIONS = 2.0


def agreement(probes: Sequence[Probe], weights: Mapping[str, float]) -> dict[str, float]:
    """The share of the vote that is with each program, on average over the inputs."""
    support = dict.fromkeys(weights, 0.0)
    seen = dict.fromkeys(weights, 1e-9)
    total = sum(weights.values())
    for probe in probes:
        for outcome, group in probe.groups(weights):
            share = sum(weights[p] for p in group) / total if outcome.status == "ok" else 0.0
            for program in group:
                support[program] += probe.validity * share
                seen[program] += probe.validity
    return {program: support[program] / seen[program] for program in weights}


def vote_weights(
    ledger: Ledger, evidence: Evidence, contenders: Sequence[str], probes: Sequence[Probe]
) -> dict[str, float]:
    """Copies are not independent, so they count for less than one vote each."""
    copies, backing = ledger.copies(), _backing(ledger, evidence, contenders, probes)
    return {program: math.sqrt(copies[program]) * backing[program] for program in contenders}


def _backing(
    ledger: Ledger, evidence: Evidence, contenders: Sequence[str], probes: Sequence[Probe]
) -> dict[str, float]:
    """A factor for passing the suggested tests on which the programs differ."""
    passed, total = dict.fromkeys(contenders, 0.0), 0.0
    for probe in probes:
        groups = probe.groups(contenders) if probe.key in evidence.suggested else []
        for expected in evidence.suggested[probe.key] if len(groups) > 1 else ():
            right = [group for _, group in groups if ledger.gives(group[0], probe, expected)]
            total += probe.validity * bool(right)
            for program in chain(*right):
                passed[program] += probe.validity
    best = max(passed.values(), default=0.0)
    return {p: math.exp(_SUGGESTIONS * (passed[p] - best) / (total + 3)) for p in contenders}
