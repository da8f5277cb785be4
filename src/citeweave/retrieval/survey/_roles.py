"""Which papers are a review's foundations, its turning points and its recent work."""

from collections.abc import Callable

from citeweave.core.answers import CONVINCING_Z
from citeweave.retrieval.caveats import WELL_CITED
from citeweave.retrieval.survey._records import Outline, Turn

_PAPERS_PER_FOUNDATION = 8
_PAPERS_PER_RECENT_ONE = 5
_MOST_IN_A_SECTION = 10
RECENT_YEARS = 5
_RECENT_SHARE_OF_THE_SPAN = 1 / 4
_SHORTEST_SPAN = 3
_LEAST_CITERS_HERE = 2
# Its references are unknown, so it only seems to rest on nothing.
_WEIGHT_OF_A_STUB = 0.5
_LEAST_UPTAKE = 3
_LEAST_SUCCESSORS = 5
_LEAST_SHARE_OF_UPTAKE = 0.3
_LEAST_PERCENTILE = 70
_PAPERS_FOR_TWO_OF_A_KIND = 30


def foundations(outline: Outline) -> list[int]:
    """The papers of the older half that the others cite most."""
    dated = [n for n in outline.numbers if outline.paper(n).year]
    older = [n for n in dated[: (len(dated) + 1) // 2] if _is_sound(outline, n)]
    # A paper that rests on many of the others is no beginning, however well cited.
    standing = {
        n: (len(outline.citers(n)) - len(outline.references(n)))
        * (_WEIGHT_OF_A_STUB if outline.paper(n).stub else 1)
        for n in older
    }
    best = sorted((n for n in older if standing[n] > 0), key=lambda n: -standing[n])
    return sorted(best[: _share(outline, _PAPERS_PER_FOUNDATION)])


def recent(outline: Outline) -> list[int]:
    years = [paper.year for paper in outline.papers if paper.year]
    if not years or (span := max(years) - min(years)) < _SHORTEST_SPAN:
        return []
    since = max(years) - min(RECENT_YEARS, _RECENT_SHARE_OF_THE_SPAN * span)
    latest = [
        n
        for n in outline.numbers
        if (outline.paper(n).year or 0) > since and n not in outline.foundations
    ]
    return latest[-_share(outline, _PAPERS_PER_RECENT_ONE) :]


def turning_points(outline: Outline) -> list[tuple[int, Turn]]:
    """The best of each kind among the papers that others here went on to cite."""
    measures: dict[Turn, Callable[[Outline, int], float]] = {
        "disruption": _disruption,
        "novelty": _novelty,
        "uptake": _uptake,
    }
    each = 1 + (len(outline.papers) >= _PAPERS_FOR_TWO_OF_A_KIND)
    found: dict[int, Turn] = {}
    for turn, measure in measures.items():
        left = [n for n in outline.numbers if _is_sound(outline, n) and n not in found]
        best = sorted(left, key=lambda n: -measure(outline, n))[:each]
        found |= {n: turn for n in best if measure(outline, n) > 0}
    return sorted(found.items())


def _disruption(outline: Outline, number: int) -> float:
    found = outline.paper(number).disruption
    if found is None or (found.scinet or 0) <= 0 or found.ni + found.nj < WELL_CITED:
        return 0
    is_unusual = found.percentile is None or found.percentile >= _LEAST_PERCENTILE
    return is_unusual * (found.scinet or 0) * len(outline.citers(number))


def _novelty(outline: Outline, number: int) -> float:
    found = outline.paper(number).novelty
    if found is None or found.z > CONVINCING_Z:
        return 0
    is_unusual = found.percentile is None or found.percentile >= _LEAST_PERCENTILE
    return is_unusual * -found.z * len(outline.citers(number))


def _uptake(outline: Outline, number: int) -> float:
    citing, later = outline.uptake(number)
    if later < _LEAST_SUCCESSORS:
        return 0
    is_wide = citing >= max(_LEAST_UPTAKE, _LEAST_SHARE_OF_UPTAKE * later)
    return citing * citing / later if is_wide and number not in outline.foundations else 0


def _is_sound(outline: Outline, number: int) -> bool:
    is_cited = len(outline.citers(number)) >= _LEAST_CITERS_HERE
    return is_cited and not outline.paper(number).retracted


def _share(outline: Outline, papers_for_each: int) -> int:
    return min(max(round(len(outline.papers) / papers_for_each), 1), _MOST_IN_A_SECTION)
