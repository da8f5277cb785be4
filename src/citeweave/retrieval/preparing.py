"""Doing now the work that the next question would otherwise wait for."""

from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.disruptive import DisruptionScores
from citeweave.retrieval.novel import novelty_scores


def prepare(corpus: Corpus) -> None:
    """Bring the graph, the indexes and the stored scores up to date."""
    corpus.prepare()
    DisruptionScores(corpus)
    novelty_scores(corpus)
