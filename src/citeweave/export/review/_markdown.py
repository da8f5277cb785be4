"""A review as Markdown."""

from citeweave.core import prose
from citeweave.core.markdown import escape, message, notes
from citeweave.core.papers import RETRACTED, Paper
from citeweave.core.reviews import Review
from citeweave.export.review import _content as content
from citeweave.export.review._text_figures import drawing, mermaid

_RETRACTED = f"**{escape(RETRACTED)}**"


def markdown(review: Review) -> str:
    """The whole review but for its warnings. Each citation is an unescaped [n]."""
    return _joined(_blocks(review, with_mermaid=False))


def markdown_file(review: Review) -> str:
    return _joined([*_blocks(review, with_mermaid=True), *notes(review.warnings)]) + "\n"


def _blocks(review: Review, *, with_mermaid: bool) -> list[str]:
    blocks = [f"# {escape(content.heading(review))}", message(review.reason or "")]
    for section in review.sections:
        blocks.append(f"{'#' * (section.level + 1)} {escape(section.heading)}")
        blocks.append(prose.to_markdown(section.paragraphs))
    if review.comparison.rows:
        blocks += [f"## {content.COMPARISON}", _table(review)]
    if review.lineage.papers:
        figure = content.lineage(review)
        blocks += [f"## {content.LINEAGE}", content.CAPTION]
        blocks += [mermaid(*figure), "The same, as text:"] if with_mermaid else []
        blocks.append(drawing(*figure))
    if review.method:
        blocks += [f"## {content.METHOD}", *map(message, review.method.split("\n\n"))]
    if review.papers:
        entries = (f"{n}. {_reference(paper)}" for n, paper in enumerate(review.papers, start=1))
        blocks += [f"## {content.REFERENCES}", "\n".join(entries)]
    return blocks


def _table(review: Review) -> str:
    header = ["Paper", *map(escape, review.comparison.columns)]
    rows = [header, ["---"] * len(header)]
    for number, name, cells in content.comparison(review):
        mark = f" {_RETRACTED}" * review.papers[number - 1].retracted
        rows.append([f"{escape(name)} [{number}]{mark}", *map(escape, cells)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _reference(paper: Paper) -> str:
    authors, title, venue = map(escape, content.reference(paper))
    link = f"[{escape(paper.id)}]({paper.url})" if paper.url else "" if title else escape(paper.id)
    parts = [_RETRACTED * paper.retracted, authors, title and f"**{title}**", venue, link]
    return " ".join(filter(None, parts))


def _joined(blocks: list[str]) -> str:
    return "\n\n".join(filter(None, blocks))
