"""Everything the library knows about one paper."""

import numpy as np

from citeweave.core.details import PaperDetails
from citeweave.core.papers import Paper
from citeweave.graph_store.protocol import Keys
from citeweave.ingest.catalogue.provenance import provenance
from citeweave.retrieval import caveats
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.disruptive import DisruptionScores, disruption_evidence
from citeweave.retrieval.resolve import resolve


def details(corpus: Corpus, name: str, top: int | None = None) -> PaperDetails:
    """With `top`, only that many citers are listed."""
    graph = corpus.graph
    key, paper, warnings = resolve(corpus, name)
    disruption = DisruptionScores(corpus).of(key)
    citers = int(graph.citation_counts[key])
    sources, origins = provenance(corpus.store, key)
    return PaperDetails.of(
        paper,
        citations=citers,
        disruption=disruption,
        evidence=[disruption_evidence(disruption), *caveats.held(paper, citers)],
        references=_listed(corpus, graph.references(key)),
        cited_by=_listed(corpus, graph.citers(key), top),
        sources=sources,
        provenance=origins,
        warnings=warnings + caveats.retractions([paper]) + caveats.few_held([(paper, citers)]),
    )


def _listed(corpus: Corpus, keys: Keys, top: int | None = None) -> list[Paper]:
    """Papers with a title first, and the most cited first among those."""
    graph = corpus.graph
    order = np.lexsort((-graph.citation_counts[keys], graph.fingerprints[keys] == 0))
    return corpus.papers(keys[order[:top]])
