"""A review as one page, with no script and nothing loaded from elsewhere."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files

from citeweave.core.papers import RETRACTED, Paper
from citeweave.core.prose import Sentence
from citeweave.core.reviews import Review
from citeweave.export.labels import shortened
from citeweave.export.review import _content as content
from citeweave.export.review._drawings import svg

_RETRACTED = f'<strong class="retracted">{RETRACTED}</strong>'
_PASSAGES_ON_HOVER = 3
_LONGEST_PASSAGE = 500


def html(review: Review) -> str:
    title = escape(content.heading(review))
    contents, body = [], []
    for number, (level, heading, blocks) in enumerate(_sections(review), start=1):
        tag = "h2" if level == 1 else "h3"
        body += [f'<{tag} id="part-{number}">{escape(heading)}</{tag}>', *blocks]
        contents += [f'<a href="#part-{number}">{escape(heading)}</a>'] * (level == 1)
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">",
        f"<title>{title}</title>",
        f"<style>\n{files(__package__).joinpath('page.css').read_text('utf-8')}</style>",
        f"</head>\n<body>\n<h1>{title}</h1>\n<nav>{' '.join(contents)}</nav>",
        *(f"<aside><b>Note:</b> {escape(warning)}</aside>" for warning in review.warnings),
        *_paragraphs(review.reason or ""),
        *body,
        "</body>\n</html>\n",
    ]
    return "\n".join(lines)


def _sections(review: Review) -> Iterator[tuple[int, str, list[str]]]:
    for section in review.sections:
        written = (" ".join(_sentence(s, review) for s in one) for one in section.paragraphs)
        yield section.level, section.heading, [f"<p>{text}</p>" for text in written if text]
    if review.comparison.rows:
        yield 1, content.COMPARISON, list(_table(review))
    if review.lineage.papers:
        figure = content.lineage(review)
        blocks = [
            f"<figure><figcaption>{content.CAPTION}</figcaption>",
            f'<div class="wide">{svg(*figure, width=720, title_lines=1)}</div>',
            f'<div class="narrow">{svg(*figure, width=350, title_lines=2)}</div></figure>',
        ]
        yield 1, content.LINEAGE, blocks
    if review.method:
        yield 1, content.METHOD, _paragraphs(review.method)
    if review.papers:
        entries = (_reference(n, paper) for n, paper in enumerate(review.papers, start=1))
        yield 1, content.REFERENCES, ["<ol>", *entries, "</ol>"]


def _paragraphs(text: str) -> list[str]:
    return [f"<p>{escape(paragraph)}</p>" for paragraph in text.split("\n\n") if paragraph]


def _sentence(sentence: Sentence, review: Review) -> str:
    text = "".join(
        _citation(part, review, sentence.support) if isinstance(part, int) else escape(part)
        for part in sentence.parts
    ).strip()
    if not sentence.flag:
        return text
    flag = f"⚠ {content.NOT_VERIFIED}: {escape(sentence.flag)}"
    return f'<mark>{text}</mark> <strong class="flag">{flag}</strong>'


def _citation(number: int, review: Review, support: list[str]) -> str:
    shown = review.papers[number - 1].label
    if support:
        passages = (shortened(words, _LONGEST_PASSAGE) for words in support[:_PASSAGES_ON_HOVER])
        shown += "\n\nThe sentence rests on:\n" + "\n".join(f"“{words}”" for words in passages)
    return f'<a class="cite" href="#ref-{number}" data-support="{escape(shown)}">[{number}]</a>'


def _table(review: Review) -> Iterator[str]:
    columns = list(map(escape, review.comparison.columns))
    header = "".join(f"<th>{name}</th>" for name in ["Paper", *columns])
    widths = "".join(f'<col style="width: {s:.0%}">' for s in content.column_shares(review))
    yield f'<div class="scrolls"><table><colgroup>{widths}</colgroup>'
    yield f"<thead><tr>{header}</tr></thead><tbody>"
    for number, name, cells in content.comparison(review):
        paper = review.papers[number - 1]
        link = f'<a href="#ref-{number}" title="{escape(paper.label)}">[{number}]</a>'
        mark = f" {_RETRACTED}" * paper.retracted
        rest = "".join(
            f'<td data-column="{column}">{escape(cell)}</td>'
            for column, cell in zip(columns, cells, strict=True)
        )
        yield f'<tr><th scope="row">{escape(name)}&nbsp;{link}{mark}</th>{rest}</tr>'
    yield "</tbody></table></div>"


def _reference(number: int, paper: Paper) -> str:
    authors, title, venue = map(escape, content.reference(paper))
    name = escape(paper.id)
    link = f'<a href="{escape(paper.url)}">{name}</a>' if paper.url else "" if title else name
    parts = [_RETRACTED * paper.retracted, authors, title and f"<cite>{title}</cite>", venue, link]
    return f'<li id="ref-{number}">{" ".join(filter(None, parts))}</li>'
