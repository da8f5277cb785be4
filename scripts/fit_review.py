"""Fit the weights with which a review's papers are gathered.

    python scripts/fit_review.py DATA_FOLDER SCRATCH_FOLDER

It prints the two sets of weights for `citeweave.retrieval.survey`. The model is a softmax over each
query's candidates. Half of the loss comes from the coverage suite's tuning surveys, and half from
the papers of their years that have the most references. The test surveys are hidden throughout.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from citeweave.core.encoder import LazyEncoder
from citeweave.core.progress import silent
from citeweave.core.settings import DEFAULT_ENCODER, NO_ENCODER
from citeweave.evals.suite import Setup
from citeweave.evals.suites.coverage import Coverage, before
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.survey import subject_of
from citeweave.retrieval.survey._ranking import features
from citeweave.retrieval.topic_fits import topic_fits

PAPERS_A_YEAR = 15


def queries(suite: Coverage, encoder: LazyEncoder) -> Iterator[tuple[dict, np.ndarray]]:
    """Each query's features, and the weight of each candidate that it cites."""
    whole, graph = suite.whole, suite.whole.graph
    hidden = list(whole.store.keys_for(suite.held_out).values())
    surveys = list(whole.store.keys_for(suite.cases).values())
    held = graph.cites @ graph.imported.astype(int)
    held[hidden + surveys] = 0
    years = np.unique(graph.years[surveys])
    for year in years:
        corpus = before(whole, year, encoder, hidden)
        papers = np.argsort(-held * (graph.years == year), kind="stable")[:PAPERS_A_YEAR]
        shares = dict.fromkeys(papers, 1 / PAPERS_A_YEAR / len(years))
        shares |= {key: 1 / len(surveys) for key in surveys if graph.years[key] == year}
        for key, share in shares.items():
            text = subject_of(whole.paper(key).title)
            keys, found = features(
                corpus, text, topic_fits(corpus, text), corpus.graph.imported, []
            )
            cited = np.isin(keys, graph.references(key))
            yield found, share * cited / max(cited.sum(), 1)


def fit(cases: list[tuple[dict, np.ndarray]]) -> dict[str, float]:
    tables = [(np.column_stack(list(found.values())), cited) for found, cited in cases]

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        loss, gradient = 0.0, np.zeros_like(weights)
        for table, cited in tables:
            chances = log_softmax(table @ weights)
            loss -= cited @ chances
            gradient += table.T @ (np.exp(chances) * cited.sum() - cited)
        return loss, gradient

    names = list(cases[0][0])
    best = minimize(loss_and_gradient, np.zeros(len(names)), jac=True, method="L-BFGS-B")
    return dict(zip(names, best.x.round(2).tolist(), strict=True))


def no_library() -> Corpus:
    raise AssertionError("The suite builds its own.")


if __name__ == "__main__":
    data, scratch = map(Path, sys.argv[1:])
    default = LazyEncoder(DEFAULT_ENCODER)
    coverage = Coverage(Setup(data, scratch, "train", None, no_library, default, silent))
    with coverage.resources:
        coverage.prepare()
        print("WEIGHTS =", fit(list(queries(coverage, default))))
        print("WEIGHTS_WITH_WORDS_ALONE =", fit(list(queries(coverage, LazyEncoder(NO_ENCODER)))))
