"""Paging through a library, and the citations among some of its papers."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from citeweave.core import identifiers
from citeweave.core.answers import Hit
from citeweave.core.browsing import BrowseOrder, CitationMap, Link, Page
from citeweave.core.questions import Filters, Stance
from citeweave.core.text import content_words, search_words
from citeweave.graph_store.protocol import Keys, Mask
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.filters import allowed_by, unknown_name
from citeweave.retrieval.hits import best_keys, in_order
from citeweave.retrieval.matching import Scores, match
from citeweave.retrieval.request import Request
from citeweave.retrieval.resolve import resolve
from citeweave.retrieval.stance import Judgment
from citeweave.retrieval.stances import contexts_of

# Matches beyond these follow by citations, so that every page sees one and the same ranking.
_RANKED_BY_RELEVANCE = 1000
_NEAR_MATCHES = 50


def browse(
    corpus: Corpus, text: str, order: BrowseOrder, filters: Filters, offset: int, limit: int
) -> Page:
    """Only the page's own papers are read from the store."""
    members = allowed_by(corpus, filters) & corpus.graph.imported
    warnings = []
    if text and not content_words(text):
        warnings.append(f"“{text}” has no word to search by, so every paper is listed.")
    elif text:
        having = members & _having(corpus, text)
        if not having.any():
            having[match(corpus, text, members, _NEAR_MATCHES).keys] = True
            warnings += ["No paper has all those words: these are the nearest."] * int(having.any())
        members = having
    if not members.any() and (unknown := unknown_name(corpus, filters)):
        warnings.append(unknown)
    keys = best_keys(_scores(corpus, text, order, members), members, offset + limit)[offset:]
    return Page(
        papers=_hits(corpus, keys), total=int(members.sum()), offset=offset, warnings=warnings
    )


def _having(corpus: Corpus, text: str) -> Mask:
    """The paper that the text identifies, or those with each word in text, authors or venue."""
    size = len(corpus.graph)
    named = corpus.store.keys_for([text, identifiers.parse_key(text)]).values()
    if named:
        return np.isin(np.arange(size), list(named))
    having = np.ones(size, dtype=bool)
    for word in dict.fromkeys(content_words(text)):
        found = np.zeros(size, dtype=bool)
        found[corpus.texts.having("text", search_words(word))] = True
        for field in ("authors", "venue"):
            found[corpus.names.having(field, [word])] = True
        having &= found
    return having


def _scores(corpus: Corpus, text: str, order: BrowseOrder, members: Mask) -> Scores:
    citations = corpus.graph.citation_counts.astype(np.float64)
    if not members.any():
        return citations
    if order != "relevance":
        return in_order(corpus, Request(order=order), citations)
    if text:
        keys, relevance, _ = match(corpus, text, members, _RANKED_BY_RELEVANCE)
        citations /= citations.max() + 1
        citations[keys] = 1 + relevance
    return citations


def citation_map(corpus: Corpus, names: Sequence[str], neighbours: int) -> CitationMap:
    known = corpus.store.keys_for(names)
    others = {name: resolve(corpus, name) for name in names if name not in known}
    listed = (known[name] if name in known else others[name].key for name in names)
    chosen = np.array(list(dict.fromkeys(listed)), dtype=np.int64)
    keys = np.concatenate([chosen, _neighbours(corpus, chosen, neighbours)])
    papers = _hits(corpus, keys)
    ids = {key: paper.id for key, paper in zip(keys.tolist(), papers, strict=True)}
    links = []
    for cited in ids:
        citers = np.intersect1d(corpus.graph.citers(cited), keys).tolist()
        stances = _stances(corpus, cited, citers)
        links += [Link(ids[key], ids[cited], stances.get(key)) for key in citers if key != cited]
    return CitationMap(
        papers=papers,
        links=links,
        neighbours=[paper.id for paper in papers[len(chosen) :]],
        warnings=[warning for found in others.values() for warning in found.warnings],
    )


def _neighbours(corpus: Corpus, chosen: Keys, count: int) -> Keys:
    """Those that cite or are cited by most of the chosen; then the imported, and the most cited."""
    graph = corpus.graph
    if not count or not len(chosen):
        return chosen[:0]
    ends = np.concatenate([graph.cites[chosen].indices, graph.cited_by[chosen].indices])
    links = np.bincount(ends, minlength=len(graph))
    links[chosen] = 0
    tie_break = graph.imported + graph.citation_counts / (graph.citation_counts.max() + 1)
    # A work known only by its identifier would be a dot with no name.
    return best_keys(links + tie_break / 2, (links > 0) & (graph.fingerprints != 0), count)


def _stances(corpus: Corpus, cited: int, citers: list[int]) -> dict[int, Stance]:
    """For each citer that has a sentence or a correction: its surest stance, neutral last."""
    if not citers:
        return {}
    paragraphs = (p for p in corpus.store.paragraphs_citing(cited) if p.citing in citers)
    contexts = contexts_of(paragraphs, cited)
    judged: dict[int, list[Judgment]] = defaultdict(list)
    for context, judgment in zip(contexts, corpus.stances.judge(contexts), strict=True):
        judged[context.citing.citing].append(judgment)
    stances = {
        key: max(found, key=lambda one: (one.stance != "neutral", one.confidence)).stance
        for key, found in judged.items()
    }
    corrected = corpus.stances.corrected
    return stances | {key: corrected[key, cited] for key in citers if (key, cited) in corrected}


def _hits(corpus: Corpus, keys: Keys) -> list[Hit]:
    citations = corpus.graph.citation_counts[keys].tolist()
    return [
        Hit.of(paper, citations=count)
        for paper, count in zip(corpus.papers(keys), citations, strict=True)
    ]
