"""The sections of a review, in order."""

from itertools import pairwise

from citeweave.agents.reviewer._brief import Brief
from citeweave.agents.reviewer._disputes import disputes
from citeweave.agents.reviewer._turning_points import turning_points
from citeweave.agents.reviewer._wording import (
    Parts,
    all_named,
    listed,
    named,
    period,
    quoted,
    sentence,
    spelt,
)
from citeweave.core.prose import Sentence
from citeweave.retrieval.survey import Outline, Theme

_DEVELOPMENT = "How the line developed"
_PAPERS_FOR_A_CHAIN = 3


def plan(outline: Outline) -> list[Brief]:
    if not outline.papers:
        return []
    return [
        _overview(outline),
        _foundations(outline),
        *_development(outline),
        turning_points(outline),
        disputes(outline),
        *_recent(outline),
    ]


def _overview(outline: Outline) -> Brief:
    count, links = len(outline.papers), len(outline.links)
    scope = f"This review covers {spelt(count, 'paper')}{period(outline, outline.numbers)}"
    told = [sentence(scope, f", joined by {spelt(links, 'citation')}" * bool(links), ".")]
    if outline.themes[1:]:
        themes: list[Parts] = [[f"“{t.label}” ({len(t.papers)})"] for t in outline.themes]
        told.append(
            sentence(f"They fall into {spelt(len(themes), 'theme')}: ", listed(themes), ".")
        )
    if links:
        leader = outline.most_cited(list(outline.numbers))[0]
        paper = outline.paper(leader)
        told.append(
            sentence(
                f"None is cited by more of the others ({len(outline.citers(leader))}) than ",
                named(outline, leader, dated=True),
                ", ",
                quoted(paper.title or paper.id),
            )
        )
    if retracted := [n for n in outline.numbers if outline.paper(n).retracted]:
        told.append(sentence("Do not rely on ", all_named(outline, retracted), "."))
    leaders = [outline.most_cited(theme.papers)[:2] for theme in outline.themes]
    return Brief(
        "Overview",
        opening=told,
        task="In one paragraph, tell a newcomer what this research is about and has achieved.",
        sources=[n for rank in (0, 1) for pair in leaders for n in pair[rank : rank + 1]],
    )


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
        f"Of the {spelt(others)} other papers, {spelt(len(resting))} ",
        "cites " if len(resting) == 1 else "cite ",
        f"at least one of these {spelt(len(found))} early works."
        if found[1:]
        else "one early work.",
    )
    return Brief(
        "Foundations",
        opening=[opening],
        introduces=found,
        with_uptake=True,
        task="Describe the foundations: what each of these early papers established, oldest first.",
        sources=outline.most_cited(found),
    )


def _development(outline: Outline) -> list[Brief]:
    elsewhere = {*outline.foundations, *outline.recent}
    briefs = []
    for theme in outline.themes:
        own = [number for number in theme.papers if number not in elsewhere]
        task = (
            f"Tell how the work on “{theme.label}” developed: what each paper added, oldest first."
        )
        briefs.append(
            Brief(
                theme.label,
                level=2,
                opening=_theme_opening(outline, theme),
                introduces=own,
                task=task,
                sources=outline.most_cited(own),
            )
        )
    if briefs[1:]:
        return [Brief(_DEVELOPMENT, opening=_chain(outline)), *briefs]
    (only,) = briefs
    whole = Brief(
        _DEVELOPMENT, 1, _chain(outline), only.introduces, task=only.task, sources=only.sources
    )
    return [whole] if whole.opening or whole.introduces else []


def _chain(outline: Outline) -> list[Sentence]:
    path = outline.main_path
    if len(path) < _PAPERS_FOR_A_CHAIN:
        return []
    first, *between, last = path
    told = [
        sentence(
            "The main chain of citations, in which each paper cites the one before, runs from ",
            named(outline, first, dated=True),
            " through ",
            all_named(outline, between, dated=True),
            " to ",
            named(outline, last, dated=True),
            ".",
        )
    ]
    themes = [outline.theme_of(number).label for number in path]
    if outline.themes[1:] and all(a == b for a, b in pairwise(themes)):
        told.append(sentence(f"It stays within the theme “{themes[0]}”."))
    elif themes[0] != themes[-1]:
        told.append(sentence(f"It begins in the theme “{themes[0]}” and ends in “{themes[-1]}”."))
    return told


def _theme_opening(outline: Outline, theme: Theme) -> list[Sentence]:
    roots = [number for number in theme.papers if number in outline.foundations]
    latest = [number for number in theme.papers if number in outline.recent]
    parts: Parts = [f"This theme has {spelt(len(theme.papers), 'paper')}"]
    parts.append(period(outline, theme.papers))
    if roots:
        noun = "foundations" if roots[1:] else "foundation"
        parts += [f", among them the {noun} laid by ", *all_named(outline, roots)]
    if latest:
        verb = "come" if latest[1:] else "comes"
        parts.append(
            f"; the latest {spelt(len(latest)) + ' ' if latest[1:] else ''}{verb} under Recent work"
        )
    return [sentence(parts, ".")]


def _recent(outline: Outline) -> list[Brief]:
    found = outline.recent
    if not found:
        return []
    parts: Parts = [f"The newest work here dates{period(outline, found)}"]
    leading = max(outline.themes, key=lambda theme: len(set(theme.papers) & set(found)))
    share = len(set(leading.papers) & set(found))
    if outline.themes[1:] and share > max(len(found) / 2, 1):
        some = "all" if share == len(found) else f"{spelt(share)} of these"
        parts.append(f", and {some} {spelt(len(found))} papers are in the theme “{leading.label}”")
    return [
        Brief(
            "Recent work",
            opening=[sentence(parts, ".")],
            introduces=found,
            task="Describe the most recent work: what each of these papers adds.",
            sources=found[::-1],
        )
    ]
