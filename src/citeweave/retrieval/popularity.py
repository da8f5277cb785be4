"""Citation counts as a tie-break."""

from citeweave.graph_store.protocol import Keys
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.matching import Scores


def share_of_most_cited(corpus: Corpus, keys: Keys) -> Scores:
    """Each key's citations on a scale from 0 to below 1."""
    counts = corpus.graph.citation_counts
    shares: Scores = counts[keys] / (corpus.once("most citations", counts.max) + 1)
    return shares
