"""How much each program's vote counts."""

import math
from collections.abc import Mapping, Sequence

from citeweave.coding.judging._evidence import Evidence
from citeweave.coding.judging._ledger import Ledger, Probe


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
    copies = ledger.copies()
    return {program: math.sqrt(copies[program]) for program in contenders}
