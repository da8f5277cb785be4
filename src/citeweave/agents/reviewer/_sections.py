"""The sections of a review, in order."""

from dataclasses import replace

from citeweave.agents.reviewer._brief import Brief
from citeweave.agents.reviewer._disputes import disputes
from citeweave.agents.reviewer._turning_points import turning_points
from citeweave.agents.reviewer._wording import (
    Parts,
    all_named,
    listed,
    period,
    recalled,
    sentence,
    spelt,
)
from citeweave.core.prose import Sentence
from citeweave.retrieval.survey import Outline, Theme

_DEVELOPMENT = "How the line developed"
_THEME_OPENINGS = ("This theme has {}", "This strand gathers {}", "The group holds {}")
_MOST_TIED = 3
_PAPERS_FOR_A_CHAIN = 3
_PAPERS_FOR_A_HISTORY = 6


def plan(outline: Outline) -> list[Brief]:
    if not outline.papers:
        return []
    has_shape = outline.links or outline.themes[1:] or any(paper.year for paper in outline.papers)
    if len(outline.papers) < _PAPERS_FOR_A_HISTORY or not has_shape:
        outline = outline.model_copy(update={"foundations": []})
        return [_overview(outline), _whole(outline), disputes(outline)]
    return [
        _overview(outline),
        _foundations(outline),
        *_development(outline),
        turning_points(outline),
        disputes(outline),
        _recent(outline),
    ]


def _overview(outline: Outline) -> Brief:
    count, links = len(outline.papers), len(outline.links)
    scope = f"This review covers {spelt(count, 'paper')}{period(outline, outline.numbers)}"
    told = [sentence(scope, f", joined by {spelt(links, 'citation')}" * bool(links), ".")]
    if outline.naming_it is not None and 0 < outline.naming_it < count:
        named = f"The topic's own words appear in {spelt(outline.naming_it)} of them"
        rest = "other is" if outline.naming_it == count - 1 else "rest are"
        told.append(sentence(named, f"; the {rest} near those in subject or by citation."))
    if outline.themes[1:]:
        themes: list[Parts] = [[f"“{theme.label}”"] for theme in outline.themes]
        told.append(
            sentence(f"The papers fall into {spelt(len(themes), 'theme')}: ", listed(themes), ".")
        )
    citers = {number: len(outline.citers(number)) for number in outline.numbers}
    if cited := _leaders(outline, citers):
        by = f"by {spelt(max(citers.values()))} of the others"
        most = f"each {by}, are " if cited[1:] else f"{by}, is "
        told.append(sentence("The most cited, ", most, listed(cited), "."))
    if debated := _leaders(outline, {n: outline.tally(n).contrasting for n in outline.numbers}):
        verb = "are" if debated[1:] else "is"
        told.append(sentence(f"The most disputed {verb} ", listed(debated), "."))
    if retracted := [n for n in outline.numbers if outline.paper(n).retracted]:
        told.append(sentence("Do not rely on ", all_named(outline, retracted), "."))
    leaders = [outline.most_cited(theme.papers)[:2] for theme in outline.themes]
    return Brief(
        "Overview",
        opening=told,
        task="In one paragraph, tell a newcomer what this research is about and has achieved.",
        sources=[n for rank in (0, 1) for pair in leaders for n in pair[rank : rank + 1]]
        if outline.themes[1:]
        else [],
    )


def _leaders(outline: Outline, counts: dict[int, int]) -> list[Parts]:
    """Those with the highest count; none when it is too low or too widely shared to tell."""
    most = max(counts.values())
    tied = [number for number, count in counts.items() if count == most]
    return [recalled(outline, n) for n in tied] if most > 1 and len(tied) <= _MOST_TIED else []


def _whole(outline: Outline) -> Brief:
    """For papers that have no history to tell."""
    numbers = list(outline.numbers)
    task = "Say what each of these papers contributes, oldest first."
    return Brief("The papers", introduces=numbers, task=task, sources=numbers)


def _foundations(outline: Outline) -> Brief:
    found = outline.foundations
    if not found:
        why = (
            "No early paper here is cited by enough of the others to be called a foundation."
            if outline.links
            else "The library knows of no citation among these papers, so it cannot tell which "
            "the others rest on."
        )
        return Brief("Foundations", opening=[sentence(why)])
    resting = {citing for number in found for citing in outline.citers(number)} - set(found)
    others = len(outline.papers) - len(found)
    opening = sentence(
        f"Of the {spelt(others)} other papers, ",
        "all " if len(resting) == others else f"{spelt(len(resting))} ",
        "cites " if len(resting) == 1 else "cite ",
        f"at least one of these {spelt(len(found))} early works."
        if found[1:]
        else "one early work.",
    )
    return Brief(
        "Foundations",
        opening=[opening],
        introduces=found,
        in_full=True,
        task="Describe the foundations: what each of these early papers established, oldest first.",
        sources=outline.most_cited(found),
    )


def _development(outline: Outline) -> list[Brief]:
    themes = [_theme(outline, theme, at) for at, theme in enumerate(outline.themes)]
    whole = Brief(_DEVELOPMENT, opening=_chain(outline))
    if themes[1:]:
        return [whole, *themes]
    whole = replace(themes[0], heading=_DEVELOPMENT, level=1, opening=whole.opening, closing=[])
    return [whole] if whole.opening or whole.introduces else []


def _chain(outline: Outline) -> list[Sentence]:
    if len(outline.main_path) < _PAPERS_FOR_A_CHAIN:
        return []
    first, *between, last = outline.main_path
    told = [
        sentence(
            "The main chain of citations, in which each paper cites the one before, runs from ",
            recalled(outline, first),
            " through ",
            all_named(outline, between, dated=True),
            " to ",
            recalled(outline, last),
            ".",
        )
    ]
    origin, end = (outline.theme_of(number).label for number in (first, last))
    if origin != end:
        told.append(sentence(f"It begins in the theme “{origin}” and ends in “{end}”."))
    return told


def _theme(outline: Outline, theme: Theme, turn: int) -> Brief:
    roots = [number for number in theme.papers if number in outline.foundations]
    latest = [number for number in theme.papers if number in outline.recent]
    own = [number for number in theme.papers if number not in roots + latest]
    papers = spelt(len(theme.papers), "paper") + period(outline, theme.papers)
    opening: Parts = [_THEME_OPENINGS[turn % len(_THEME_OPENINGS)].format(papers)]
    if roots:
        opening += [", including the early work of ", *all_named(outline, roots)]
    see = "For its newest work, see " if roots or own else "All are recent: see "
    closing = sentence(see, all_named(outline, latest), " below.")
    return Brief(
        theme.label,
        level=2,
        opening=[sentence(opening, ".")],
        introduces=own,
        closing=[closing] if latest else [],
        task=f"Tell how the work on “{theme.label}” developed: what each paper added, in order.",
        sources=outline.most_cited(own),
    )


def _recent(outline: Outline) -> Brief:
    if not (found := outline.recent):
        why = (
            "The known dates of these papers are too close to set any apart as recent."
            if any(paper.year for paper in outline.papers)
            else "The library has no date for any of these papers."
        )
        return Brief("Recent work", opening=[sentence(why)])
    parts: Parts = [f"The newest work here dates{period(outline, found)}"]
    leading = max(outline.themes, key=lambda theme: len(set(theme.papers) & set(found)))
    share = len(set(leading.papers) & set(found))
    if outline.themes[1:] and share > max(len(found) / 2, 1):
        some = "all" if share == len(found) else "most"
        parts.append(f", and {some} of it is in the theme “{leading.label}”")
    return Brief(
        "Recent work",
        opening=[sentence(parts, ".")],
        introduces=found,
        task="Describe the most recent work: what each of these papers adds.",
        sources=found[::-1],
    )
