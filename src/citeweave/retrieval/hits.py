"""From ranked keys to the papers and evidence of an answer."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from citeweave.core.answers import Evidence, Hit
from citeweave.core.papers import Paper
from citeweave.core.questions import Stance
from citeweave.graph_store.protocol import CitingParagraph, Keys, Mask
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.matching import Scores, ranking
from citeweave.retrieval.request import Request
from citeweave.retrieval.stance import Judgment
from citeweave.retrieval.stances import Context, contexts_of, marker_in_sentence

SENTENCES_SHOWN = 3


def best_keys(scores: Scores, eligible: Mask | Keys, top: int) -> Keys:
    """The top eligible keys, given a score for every key.

    Eligible keys cost less than a mask. With scores for some keys only, use `ranking`.
    """
    keys = np.flatnonzero(eligible) if eligible.dtype == bool else eligible.astype(np.int64)
    return keys[ranking(keys, scores[keys], top)]


def in_order(
    corpus: Corpus, request: Request, otherwise: Scores, keys: Keys | None = None
) -> Scores:
    """A score for every key, or for each of `keys`, that sorts them in the order asked for."""
    graph = corpus.graph
    if request.order not in ("most_cited", "least_cited", "latest", "earliest"):
        return otherwise
    most_cited, last_year = corpus.once(
        "most citations and last year", lambda: (graph.citation_counts.max(), graph.years.max())
    )
    some = slice(None) if keys is None else keys
    years, citations = graph.years[some], graph.citation_counts[some].astype(np.float64)
    tie_break: Scores = citations / (most_cited + 1)
    match request.order:
        case "most_cited":
            return citations
        case "least_cited":
            return -citations
        case "latest":
            return tie_break + years.astype(np.float64)
        case _:
            return tie_break - np.where(years > 0, years, last_year + 1).astype(np.float64)


def hits(
    corpus: Corpus,
    keys: Keys,
    scores: Iterable[float],
    findings: Callable[[int, Paper], dict[str, Any]],
) -> list[Hit]:
    """`findings` gives each paper's remaining fields."""
    citations = corpus.graph.citation_counts
    return [
        Hit.of(paper, score=round(score, 6), citations=citations[key], **findings(key, paper))
        for key, paper, score in zip(keys.tolist(), corpus.papers(keys), scores, strict=True)
    ]


def sentences(corpus: Corpus, paragraphs: Iterable[CitingParagraph], cited: int) -> list[Evidence]:
    """A few sentences in which the paragraphs mention a paper: any that take a stance first."""
    contexts = contexts_of(paragraphs, cited)
    judged = list(zip(contexts, corpus.stances.judge(contexts), strict=True))
    judged.sort(key=lambda pair: pair[1].stance == "neutral")
    return [quotation(corpus, *pair) for pair in judged[:SENTENCES_SHOWN]]


def quotation(corpus: Corpus, context: Context, judgment: Judgment | None = None) -> Evidence:
    (citing, _, paragraph), mention = context
    source, cited = corpus.papers([citing, mention.reference])
    page = paragraph.page_at(mention.sentence[0])
    place = [source.label, paragraph.section, page and f"page {page}"]
    marker = marker_in_sentence(mention)
    return Evidence(
        kind="sentence",
        text=paragraph.text[slice(*mention.sentence)],
        papers=[source.id, cited.id],
        source=", ".join(part for part in place if part),
        marker=marker if any(marker) else None,
        paragraph=paragraph.text,
        page=page,
        cited=cited.label,
        corrected=(citing, mention.reference) in corpus.stances.corrected,
        **(judgment._asdict() if judgment else {}),
    )


def marked(citing: Paper, cited: Paper, stance: Stance) -> Evidence:
    """The user's own word on a citation that has no sentence to quote."""
    text, ids = f"You marked this citation as {stance}.", [citing.id, cited.id]
    return Evidence(kind="hop", text=text, papers=ids, stance=stance, corrected=True)


def limits(request: Request) -> str:
    """The topic and filters, as the end of a sentence about a paper."""
    conditions = [f"is about “{request.topic}”"] * bool(request.topic)
    if request.among:
        conditions.append(f"is an imported one of that paper's {request.among}")
    if request.filters:
        conditions.append(f"passes the filters ({', '.join(request.filters.in_words())})")
    return " and ".join(conditions) or "qualifies"


def nothing_matches(request: Request) -> str:
    return f"No paper in the library {limits(request)}."
