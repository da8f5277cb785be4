"""CSV, for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from citeweave.core.answers import Hit
from citeweave.core.papers import Paper
from citeweave.export.entries import Selection
from citeweave.export.labels import shortened

_COLUMNS = (
    "id",
    "doi",
    "title",
    "authors",
    "year",
    "venue",
    "volume",
    "issue",
    "pages",
    "abstract",
)


# Without a byte-order mark, Excel does not read UTF-8.
_MARK = "\ufeff"
_LONGEST_CELL = 32_000  # Excel breaks the row at 32,767 characters.


def csv_rows(selection: Selection) -> Iterator[str]:
    yield _MARK + _row([*_COLUMNS, "references", "retracted"])
    for _, paper, references in selection:
        cited = "; ".join(reference.id for reference in references)
        yield _row([*_cells(paper), cited, "yes" * paper.retracted])


def ranked_rows(papers: Sequence[Hit]) -> Iterator[str]:
    """An answer's papers, with whichever measures it gives."""
    measures = list(map(_measures, papers))
    names = list(dict.fromkeys(name for found in measures for name in found))
    yield _MARK + _row(["rank", *_COLUMNS, "retracted", "citations", *names, "evidence"])
    for rank, (paper, found) in enumerate(zip(papers, measures, strict=True), start=1):
        evidence = " | ".join(item.text for item in paper.evidence)
        cells = [rank, *_cells(paper), "yes" * paper.retracted, paper.citations]
        cells += [*(found.get(name, "") for name in names), evidence]
        yield _row(shortened(c, _LONGEST_CELL) if isinstance(c, str) else c for c in cells)


def _measures(paper: Hit) -> dict[str, object]:
    stances = dict.fromkeys(item.stance for item in paper.evidence if item.stance)
    found: dict[str, object] = {"score": paper.score, "stance": "; ".join(stances) or None}
    for group in ("disruption", "novelty", "co_mention"):
        found |= {f"{group}_{name}": value for name, value in getattr(paper, group) or ()}
    return {name: value for name, value in found.items() if value is not None}


def _cells(paper: Paper) -> list[object]:
    fields = dict(paper) | {"authors": "; ".join(paper.authors)}
    return [fields[name] or "" for name in _COLUMNS]


def _row(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(_inert(cell) if isinstance(cell, str) else cell for cell in cells)
    return line.getvalue()


def _inert(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    return "'" * text.lstrip().startswith(("=", "+", "-", "@")) + text
