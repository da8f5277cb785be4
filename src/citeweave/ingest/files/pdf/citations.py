"""Paragraphs with their in-text citations, in whichever style cites most of the references."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from citeweave.core.records import Mention, Paragraph, Work
from citeweave.core.sentences import Span, sentences_around
from citeweave.ingest.files import limits
from citeweave.ingest.files.pdf import author_year, numbered
from citeweave.ingest.files.pdf.lines import DOWN, UP
from citeweave.ingest.files.pdf.numbered import Cited
from citeweave.ingest.files.source import UnreadableError


class Draft(NamedTuple):
    text: str
    raised: list[Span]
    section: str
    page: int
    labels: Mapping[str, int]
    """The position of each labelled reference, as the list that serves this passage has it."""
    turns: tuple[tuple[int, int], ...] = ()


def draft(marked: str, section: str, page: int, labels: Mapping[str, int]) -> Draft:
    # Ten to the fifth must not read as 105.
    marked = re.sub(rf"(?<![\d.])10{UP}(?=[-−–]?\d)", f"10^{UP}", marked)
    parts = re.split(f"[{UP}{DOWN}]", marked)
    edges = list(accumulate(map(len, parts)))
    raised = [
        (start, end)
        for start, end, before in zip(edges[:-1:2], edges[1::2], parts[::2], strict=False)
        if not before.endswith("^")
    ]
    return Draft("".join(parts), raised, section, page, labels)


def link(drafts: list[Draft], references: Sequence[Work]) -> list[Paragraph]:
    by_name = author_year.Index(references)
    # Footnote marks, equation numbers and years look like citations too, and so count for less.
    styles: list[tuple[float, Callable[[Draft], Iterable[Cited]]]] = [
        (1.0, lambda d: numbered.in_brackets(d.text, d.labels)),
        (0.9, lambda d: by_name.find(d.text)),
        (0.7, lambda d: numbered.as_superscripts(d.text, d.raised, d.labels)),
        (0.6, lambda d: numbered.in_parentheses(d.text, d.labels)),
    ]
    tried = [(weight, _within_limit(map(style, drafts))) for weight, style in styles]
    _, best = max(tried, key=lambda pair: pair[0] * len({at for p in pair[1] for at, _ in p}))
    return [_paragraph(*pair) for pair in zip(drafts, best, strict=True)]


def _within_limit(passages: Iterable[Iterable[Cited]]) -> list[list[Cited]]:
    found: list[list[Cited]] = []
    count = 0
    for passage in passages:
        found.append([])
        for cited in passage:
            found[-1].append(cited)
            if (count := count + 1) > limits.MAX_MENTIONS:
                raise UnreadableError(
                    f"has over {limits.MAX_MENTIONS:,} in-text citations; split it into its papers"
                )
    return found


def _paragraph(passage: Draft, cited: list[Cited]) -> Paragraph:
    spelt = [
        (at, (start, end))
        for at, (start, end) in numbered.spelt_out(passage.text, passage.labels)
        if not any(first < end and start < last for _, (first, last) in cited)
    ]
    cited = sorted(cited + spelt, key=lambda pair: pair[1])
    markers = [marker for _, marker in cited]
    sentences = sentences_around(passage.text, markers, set(markers) & set(passage.raised))
    mentions = tuple(map(Mention, (at for at, _ in cited), markers, sentences))
    return Paragraph(passage.text, passage.section, mentions, passage.page, passage.turns)
