"""A review as a LaTeX article."""

from collections.abc import Iterator
from importlib.resources import files
from itertools import groupby

from citeweave.core.prose import Sentence
from citeweave.core.reviews import Review
from citeweave.export.bibliographies import keyed
from citeweave.export.review import _content as content
from citeweave.export.review._drawings import tikz
from citeweave.export.tex import escape
from citeweave.export.tex_fonts import FONTS, declarations


def latex(review: Review, bibliography: str, bibliography_name: str) -> str:
    """`bibliography` is the text of the .bib file, whose characters must print too."""
    keys = {number: key for number, (key, _) in enumerate(keyed(review.papers), start=1)}
    body = "\n\n".join(filter(None, _blocks(review, keys)))
    if keys:
        body += f"\n\n\\bibliographystyle{{unsrtnat}}\n\\bibliography{{{bibliography_name}}}"
    preamble = files(__package__).joinpath("preamble.tex").read_text("utf-8").strip()
    parts = [
        "% Run pdflatex, bibtex, and pdflatex twice more. For non-Latin text, use xelatex."
        "\n" + preamble.replace("%FONTS", FONTS),
        declarations(body + bibliography),
        f"\\begin{{document}}\n{body}\n\\end{{document}}\n",
    ]
    return "\n\n".join(filter(None, parts))


def _blocks(review: Review, keys: dict[int, str]) -> Iterator[str]:
    yield rf"\title{{{escape(content.heading(review))}}}\author{{}}\date{{}}\maketitle"
    if keys:
        listed = "\n".join(rf"\nocite{{{key}}}%" for key in keys.values())
        yield f"% These number the references as the other formats do.\n{listed}"
    for warning in review.warnings:
        yield rf"\begin{{quote}}\small\textbf{{Note:}} {escape(warning)}\end{{quote}}"
    yield escape(review.reason or "")
    for section in review.sections:
        yield rf"\{'sub' * (section.level > 1)}section{{{escape(section.heading)}}}"
        for paragraph in section.paragraphs:
            yield "\n".join(filter(None, (_sentence(each, keys) for each in paragraph)))
    if review.comparison.rows:
        yield rf"\section{{{content.COMPARISON}}}"
        yield _table(review, keys)
    if review.lineage.papers:
        # One box, so that the heading moves to the next page with the figure.
        yield "\\bigskip\\noindent\\begin{minipage}{\\linewidth}\n" + "\n\n".join(
            [
                rf"\section{{{content.LINEAGE}}}",
                content.CAPTION,
                "\\bigskip\n" + tikz(*content.lineage(review), keys) + "\n\\end{minipage}",
            ]
        )
    if review.method:
        yield rf"\section{{{content.METHOD}}}"
        yield from map(escape, review.method.split("\n\n"))


def _sentence(sentence: Sentence, keys: dict[int, str]) -> str:
    pieces = []
    for are_citations, run in groupby(sentence.parts, lambda part: isinstance(part, int)):
        if are_citations:
            pieces.append(rf"\cite{{{','.join(keys[int(part)] for part in run)}}}")
        else:
            pieces.append(escape("".join(map(str, run))))
    text = "".join(pieces).strip().replace(r" \cite{", r"~\cite{")
    return rf"\unverified{{{text}}}{{{escape(sentence.flag)}}}" if sentence.flag else text


def _table(review: Review, keys: dict[int, str]) -> str:
    header, rows = ["Paper", *review.comparison.columns], content.comparison(review)
    # The empty space lets TeX hyphenate a cell's first word.
    column = (
        r">{{\raggedright\arraybackslash\hspace{{0pt}}}}p{{\dimexpr{:.3f}\linewidth-2\tabcolsep}}"
    )
    lines = [
        r"{\footnotesize\setlength\tabcolsep{4pt}",
        r"\begin{longtable}{",
        *(f"  {column.format(share)}" for share in content.column_shares(review)),
        r"}\toprule",
        " & ".join(rf"\textbf{{{escape(name)}}}" for name in header) + r" \\ \midrule\endhead",
        r"\bottomrule\endfoot",
    ]
    for number, name, cells in rows:
        mark = r" \atmost{\linewidth}{\retracted}" * review.papers[number - 1].retracted
        # In braces, a name that starts with [ is not read as an argument of the line before.
        first = rf"{{{escape(name)}}}~\cite{{{keys[number]}}}{mark}"
        lines.append(" & ".join([first, *map(escape, cells)]) + r" \\ \addlinespace")
    return "\n".join([*lines, r"\end{longtable}}"])
