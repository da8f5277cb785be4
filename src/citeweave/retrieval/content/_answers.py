"""From a question to quotations, or to the reason why the library does not say."""

from collections.abc import Callable, Sequence
from math import log1p

import numpy as np
from rapidfuzz import fuzz

from citeweave.core.answers import Evidence, Findings
from citeweave.core.papers import Paper
from citeweave.core.text import counted
from citeweave.graph_store.protocol import Mask
from citeweave.graph_store.text_index import stems
from citeweave.retrieval.content._asked import Asked, read_question
from citeweave.retrieval.content._passages import (
    Passage,
    is_full_text,
    likeliest_passages,
    passages_of,
    with_paragraphs,
)
from citeweave.retrieval.content._scoring import Scored, ranked
from citeweave.retrieval.corpus import Corpus
from citeweave.retrieval.filters import passing
from citeweave.retrieval.hits import hits, nothing_matches
from citeweave.retrieval.request import Request

_PAPERS_LISTED = 3
_QUOTATIONS_A_PAPER = 3
_CANDIDATES = 3
# A further quotation must score nearly as well as the best.
_MARGIN = 0.15
_SAME_SENTENCE = 90
_WORDS_TO_SEARCH_ON = 2
_NOT_SAID = "As far as a search of its passages shows, the library does not say."
_HOW_TO_ADD = (
    "Add the full text with `citeweave add FILE` (a PDF or JATS XML), or look for an open copy "
    "with `citeweave fetch --missing --full-text`."
)


def content(corpus: Corpus, request: Request) -> Findings:
    if not request.topic:
        return Findings(reason="What do you want to know? Ask, say, what sample size was used.")
    if request.subjects:
        return _from_papers(corpus, request.topic, request.subjects)
    allowed = passing(corpus, request.filters, imported=True)
    if not allowed.any():
        return Findings(reason=nothing_matches(Request(filters=request.filters)))
    asked = read_question(request.topic)
    can_search = len(asked.words) >= (_WORDS_TO_SEARCH_ON if asked.means_one_paper else 1)
    only = _only_paper(corpus, allowed) if asked.means_one_paper or not can_search else None
    if only is not None:
        found = _from_papers(corpus, request.topic, [only])
        found.warnings.append(f"The question was taken to be about {corpus.paper(only).label}.")
        if found.papers or not can_search:
            return found
    if not can_search:
        return Findings(reason="Which paper do you mean? Name it by its title or DOI.")
    found = _from_library(corpus, asked, allowed, request.top or _PAPERS_LISTED)
    if found.papers and asked.means_one_paper:
        found.warnings.append("No paper was named, so all were read. Name one to ask only of it.")
    return found


def _only_paper(corpus: Corpus, allowed: Mask) -> int | None:
    for papers in (allowed, allowed & with_paragraphs(corpus)):
        if np.count_nonzero(papers) == 1:
            return int(papers.argmax())
    return None


def _from_papers(corpus: Corpus, question: str, keys: list[int]) -> Findings:
    keys = list(dict.fromkeys(keys))
    papers = corpus.papers(keys)
    asked = read_question(question, papers)
    chosen, gaps = {}, []
    for key, paper in zip(keys, papers, strict=True):
        passages = passages_of(corpus, [key])
        found = ranked(asked, passages, _rarity_within(passages), corpus.encoder())
        if best := _quotable(found, _QUOTATIONS_A_PAPER):
            chosen[key] = best
        else:
            gaps.append(_gap(paper, passages))
    if not chosen:
        return Findings(reason=" ".join([_NOT_SAID, *gaps]))
    return _findings(corpus, chosen, gaps)


def _from_library(corpus: Corpus, asked: Asked, allowed: Mask, top: int) -> Findings:
    passages = likeliest_passages(corpus, asked, allowed, top)
    indexes = [corpus.texts, corpus.passages]
    index = max(indexes, key=len)
    found = ranked(asked, passages, lambda word: index.rarity("text", word), corpus.encoder())
    chosen: dict[int, list[Scored]] = {}
    for one in _quotable(found, top * _QUOTATIONS_A_PAPER):
        if one.passage.key in chosen or len(chosen) < top:
            chosen.setdefault(one.passage.key, []).append(one)
    if chosen:
        return _findings(corpus, chosen, [])
    closest = list({one.key: one.paper for one in passages}.values())[:_CANDIDATES]
    parts = [_NOT_SAID]
    if without := int(np.count_nonzero(allowed & ~with_paragraphs(corpus))):
        papers = counted(without, "paper")
        parts += [f"For {papers} it holds no more than the abstract.", _HOW_TO_ADD]
    parts += ["The closest papers are:"] * bool(closest)
    return Findings(reason=" ".join(parts), candidates=closest)


def _rarity_within(passages: Sequence[Passage]) -> Callable[[str], float]:
    def rarity(word: str) -> float:
        (stem,) = stems([word])
        holding = sum(stem in one.stems for one in passages)
        return log1p((len(passages) + 1) / (holding + 0.5))

    return rarity


def _quotable(found: Sequence[Scored], most: int) -> list[Scored]:
    kept: list[Scored] = []
    for one in found:
        if not one.answers or one.score < found[0].score - _MARGIN or len(kept) == most:
            break
        # An abstract opens with background, which adds nothing to a plain answer.
        if one.signs.in_abstract and one.signs.plainly_stated < found[0].signs.plainly_stated:
            continue
        own = [other for other in kept if other.passage.key == one.passage.key]
        is_repeat = any(_overlap(one, other) for other in own)
        if len(own) < _QUOTATIONS_A_PAPER and not is_repeat:
            kept.append(one)
    return kept


def _overlap(one: Scored, other: Scored) -> bool:
    """A paper may have its abstract twice, or a sentence from two sources."""
    is_inside = one.text in other.quotation or other.text in one.quotation
    return is_inside or fuzz.ratio(one.text, other.text) >= _SAME_SENTENCE


def _gap(paper: Paper, passages: Sequence[Passage]) -> str:
    if is_full_text(passages):
        return f"No passage of {paper.label} was found to answer it; other words might find one."
    held = ["the abstract"] * bool(paper.abstract)
    held += ["passages that cite other work"] * any(one.paragraph.mentions for one in passages)
    holding = f"only {' and '.join(held)}" if held else "no text"
    return f"Of {paper.label} the library holds {holding}, with no answer. {_HOW_TO_ADD}"


def _findings(corpus: Corpus, chosen: dict[int, list[Scored]], warnings: list[str]) -> Findings:
    keys = sorted(chosen, key=lambda key: -chosen[key][0].score)
    papers = hits(
        corpus,
        np.array(keys),
        [chosen[key][0].score for key in keys],
        lambda key, _: {"evidence": [_quotation(one) for one in chosen[key]]},
    )
    return Findings(papers=papers, warnings=warnings)


def _quotation(found: Scored) -> Evidence:
    paper, paragraph = found.passage.paper, found.passage.paragraph
    page = paragraph.page_at(found.span[0])
    place = [paper.label, paragraph.section, page and f"page {page}"]
    return Evidence(
        kind="passage",
        text=found.quotation,
        papers=[paper.id],
        source=", ".join(part for part in place if part),
        paragraph=paragraph.text,
        page=page,
        section=paragraph.section or None,
    )
