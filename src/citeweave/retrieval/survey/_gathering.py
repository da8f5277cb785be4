"""Which papers a review should cite."""

from typing import NamedTuple

import numpy as np

from citeweave.graph_store.protocol import Keys
from citeweave.retrieval import related
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.filters import allowed_by
from citeweave.retrieval.matching import Scores, ranking
from citeweave.retrieval.request import Request
from citeweave.retrieval.survey._subject import subject_of
from citeweave.retrieval.topics import FIT_OF_A_MEMBER, topic_fit


class Gathered(NamedTuple):
    keys: Keys
    """Best first."""
    scores: Scores
    core: Keys
    """The library's papers that are squarely on the topic, gathered or not."""


def gather(corpus: Corpus, request: Request) -> Gathered:
    titles = [paper.title for paper in corpus.papers(request.subjects)]
    text = " ".join([subject_of(request.topic or ""), *titles])
    fit = topic_fit(corpus, text)
    allowed = allowed_by(corpus, request.filters) & (fit >= FIT_OF_A_MEMBER / 2)
    keys, features, _ = related.candidates(corpus, text, allowed, request.subjects)
    weights = related.WEIGHTS if corpus.vectors else related.WEIGHTS_WITH_WORDS_ALONE
    scores = np.sum([weight * features[name] for name, weight in weights.items()], axis=0)
    order = ranking(keys, scores)[: request.limit]
    return Gathered(keys[order], scores[order], np.flatnonzero(fit >= FIT_OF_A_MEMBER))
