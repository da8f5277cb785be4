"""The table of key papers."""

from collections.abc import Callable

from citeweave.agents.reviewer._claims import claim_of
from citeweave.agents.reviewer._wording import without_numbers
from citeweave.core.reviews import Comparison, Row
from citeweave.retrieval.survey import Outline

_ROWS = 12
_UNKNOWN = "–"


def comparison(outline: Outline) -> Comparison:
    """Each theme's leader, then those with a part of their own. Empty columns are left out."""
    if not outline.papers[1:] or not any(p.abstract or p.citations for p in outline.papers):
        return Comparison()
    ranked = sorted(outline.most_cited(list(outline.numbers)), key=lambda n: outline.paper(n).stub)
    wanted = [
        *(min(theme.papers, key=ranked.index) for theme in outline.themes),
        *outline.recent[-1:],
        *(number for number in ranked if outline.tally(number).contrasting > 1),
        *(number for number, _ in outline.turning_points),
        *outline.foundations,
        *ranked,
    ]
    numbers = sorted(list(dict.fromkeys(wanted))[:_ROWS])
    cells = {
        column: [cell(outline, number) for number in numbers] for column, cell in _COLUMNS.items()
    }
    cells = {column: filled for column, filled in cells.items() if any(filled)}
    rows = [
        Row(paper=number, cells=[filled[at] or _UNKNOWN for filled in cells.values()])
        for at, number in enumerate(numbers)
    ]
    return Comparison(columns=list(cells), rows=rows)


def _own_words(outline: Outline, number: int) -> str:
    paper = outline.paper(number)
    if (claim := claim_of(paper)) is None:
        return f"Title only: “{paper.title}”" if paper.title else ""
    return f"“{without_numbers(claim.words)}”"


def _disruption(outline: Outline, number: int) -> str:
    found = outline.paper(number).disruption
    return "" if found is None or found.scinet is None else f"{found.scinet:.2f}"


def _stances(outline: Outline, number: int) -> str:
    tally = outline.tally(number)
    return f"{tally.supporting} / {tally.contrasting}" if tally.judged else ""


_COLUMNS: dict[str, Callable[[Outline, int], str]] = {
    "Year": lambda outline, n: str(outline.paper(n).year or ""),
    "Theme": lambda outline, n: outline.theme_of(n).label if outline.themes[1:] else "",
    "In its own words": _own_words,
    "Citers here / in library": lambda outline, n: (
        f"{len(outline.citers(n))} / {outline.paper(n).citations:,}"
    ),
    "Disruption": _disruption,
    "Supported / disputed": _stances,
}
