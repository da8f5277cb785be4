"""Fit the weights in `citeweave.agents.grounding._signs` on SciFact's training claims.

    python scripts/fit_claims.py SCIFACT_FOLDER SCORES_FILE

It needs the `ml` extra, and prints both sets of weights. The entailment model's scores are slow
to make, so they are kept in SCORES_FILE. Each model is a logistic regression, whose bias is then
moved so that a chosen share of the supported claims passes the whole check.
"""

import json
import sys
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from citeweave.agents.grounding import Verdict, check_claim
from citeweave.agents.grounding._entailment import DEFAULT_MODEL, CrossEncoder, Odds
from citeweave.agents.grounding._signs import WITH_ENTAILMENT, WORDS_ALONE, Comparison
from citeweave.evals.suites.claims import read_pairs

# Shared words say little, so without a model more false alarms are the lesser evil.
PASSING = {"WORDS_ALONE": 0.6, "WITH_ENTAILMENT": 0.71}
PENALTY = 0.1
FOLDS = 5


class KeptScores:
    def __init__(self, file: Path) -> None:
        self._file, self._encoder = file, CrossEncoder(DEFAULT_MODEL)
        rows = map(json.loads, file.read_text().splitlines() if file.exists() else [])
        self._odds = {(claim, premise): Odds(*odds) for claim, premise, odds in rows}

    def odds(self, claim: str, premise: str) -> Odds:
        if (claim, premise) not in self._odds:
            odds = self._odds[claim, premise] = self._encoder.odds(claim, premise)
            with self._file.open("a") as kept:
                print(json.dumps([claim, premise, odds]), file=kept)
        return self._odds[claim, premise]


class Recorder:
    """A checker that notes the signs of whatever the rules before it let through."""

    name, caveat = "recorder", None

    def __init__(self, scores: KeptScores) -> None:
        self._scores = scores
        self.signs: dict[str, float] = {}

    def check(self, claim, premises) -> Verdict:
        comparison = Comparison.of(claim, premises)
        self.signs = comparison.word_signs() | comparison.model_signs(self._scores)
        return comparison.verdict(self.signs, {})


def fit(
    table: np.ndarray, supported: np.ndarray, is_open: np.ndarray, passing: float
) -> np.ndarray:
    def loss(weights: np.ndarray) -> float:
        margins = np.where(supported, 1, -1) * (table @ weights)
        return np.logaddexp(0, -margins[is_open]).sum() + PENALTY * weights[1:] @ weights[1:]

    weights = minimize(loss, np.zeros(table.shape[1])).x.round(2)
    scores = np.where(is_open, table @ weights, -99)
    weights[0] -= np.quantile(scores[supported], 1 - passing)
    return weights.round(2)


def main(data: Path, kept: Path) -> None:
    pairs = read_pairs(data / "claims_train.csv.gz", data / "corpus.jsonl.gz")
    recorder, rows = Recorder(KeptScores(kept)), []
    for pair in pairs.values():
        passed = check_claim(pair.claim, pair.source, recorder).supported
        rows.append(recorder.signs if passed else {})
    is_open = np.array([bool(row) for row in rows])
    supported = np.array([pair.label == "supported" for pair in pairs.values()])
    folds = np.array([int(case.partition("/")[2]) % FOLDS for case in pairs])
    for name, signs in (("WORDS_ALONE", WORDS_ALONE), ("WITH_ENTAILMENT", WITH_ENTAILMENT)):
        table = np.array([[row.get(sign, 0) for sign in signs] for row in rows], dtype=float)
        passes = is_open.copy()
        for held in (folds == fold for fold in range(FOLDS)):
            weights = fit(table[~held], supported[~held], is_open[~held], PASSING[name])
            passes[held] &= table[held] @ weights >= 0
        rates = passes[supported].mean(), 1 - passes[~supported].mean()
        print("# Cross-validated by abstract: passes {:.1%}, flags {:.1%}".format(*rates))
        weights = fit(table, supported, is_open, PASSING[name])
        print(name, "=", dict(zip(signs, weights.tolist(), strict=True)))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
