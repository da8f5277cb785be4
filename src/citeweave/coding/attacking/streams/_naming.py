"""Which of the statement's variables is which column, and so what is promised of each."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from citeweave.coding.attacking._bounds import Inequality, worded_limits
from citeweave.coding.attacking._wording import apply_bound, input_clauses, promises, subject_of
from citeweave.coding.attacking.domains import Facts
from citeweave.coding.attacking.streams._layout import Layout, Place

CASES: Place = (-1, 0)
"""The column of the number of test cases."""
_HEADING = r"^\W*({})(?: format| specification)?\W*?(?:$|:)"
_MOST_NAMES = 40


def section(prose: str, *headings: str) -> str:
    """The text under some headings, or all of it if it has none of them."""
    parts = re.split(
        _HEADING.format(r"input|output|constraints|examples?|notes?|sample.*"),
        prose,
        flags=re.I | re.M,
    )
    titled = zip(parts[1::2], parts[2::2], strict=True)
    return "\n\n".join(text for title, text in titled if title.lower() in headings) or prose


def name_columns(
    prose: str, bounds: Sequence[Inequality], layout: Layout, samples: Mapping[Place, list[Any]]
) -> dict[str, Place]:
    """Variables are introduced in the order of their columns, though some columns go unnamed."""
    terms = [term for bound in bounds for term in (bound.small, bound.big) if term.name]
    text = section(prose, "input")
    first = {
        name: _first_mention(name, text) for name in dict.fromkeys(t.name or "" for t in terms)
    }
    names = sorted((name for name in first if first[name] >= 0), key=first.__getitem__)[
        :_MOST_NAMES
    ]
    places = list(samples)

    def fit(name: str, place: Place) -> float:
        mine = [term for term in terms if term.name == name]
        is_text = any(isinstance(value, str) for value in samples[place])
        is_length = all(term.length for term in mine)
        if is_text != is_length or not all(_obeyed(b, name, samples[place]) for b in bounds):
            return -1.0
        repeats = place != CASES and layout.repeats(place)
        return 1 + 0.5 * (any(term.indexed for term in mine) == repeats)

    @cache
    def best(i: int, j: int) -> tuple[float, tuple[tuple[str, Place], ...]]:
        if i == len(names) or j == len(places):
            return 0.0, ()
        score, pairs = best(i + 1, j + 1)
        paired = (score + fit(names[i], places[j]), ((names[i], places[j]), *pairs))
        return max(paired, best(i, j + 1), best(i + 1, j), key=lambda option: option[0])

    return dict(best(0, 0)[1])


def column_facts(
    prose: str,
    bounds: Sequence[Inequality],
    names: Mapping[str, Place],
    layout: Layout,
    samples: Mapping[Place, list[Any]],
) -> dict[Place, Facts]:
    facts = {place: Facts() for place in samples}
    kinds = {place: type(values[0]) if values else int for place, values in samples.items()}

    def note(place: Place, bound: Inequality) -> None:
        apply_bound(facts[place], bound, whole=kinds[place] is int, is_text=kinds[place] is str)

    for bound in bounds:
        named = [term.name for term in (bound.small, bound.big) if term.name]
        if len(named) == 1 and named[0] in names:
            note(names[named[0]], bound)
    unnamed = [place for place in samples if place not in names.values()]
    for clause in input_clauses(section(prose, "input", "constraints")):
        here = [place for name, place in names.items() if _first_mention(name, clause) >= 0]
        many = [place for place in samples if place != CASES and layout.repeats(place)]
        meant = [*here, *unnamed] if set(here) & set(many) else [*here, *unnamed, *many]
        for _, change in promises(clause):
            for place in meant:
                change(facts[place])
        for match, bound in worded_limits(clause):
            for place in unnamed if (about := subject_of(clause, match)) else ():
                if (kinds[place] is str) == (about == "length"):
                    note(place, bound)
    for name, place in names.items():
        _read_symbols(name, section(prose, "input", "constraints"), facts[place])
    for each in facts.values():
        each.shortest = max(each.shortest or 1, each.item_shortest or 1)
        each.longest = each.longest or each.item_longest
    return facts


def _read_symbols(name: str, text: str, facts: Facts) -> None:
    if chain := re.search(rf"\b{name}_(?:1 ?(<=?) ?{name}_2|i ?(<=?) ?{name}_i ?\+)", text):
        facts.ordered = True
        facts.distinct |= "<" in chain.groups()
    if said := re.search(rf"\b{name} is (?:an? |always )?(even|odd)|(even|odd) \w+ {name}\b", text):
        facts.parity = int("odd" in said.groups())


def _first_mention(name: str, text: str) -> int:
    article = r"(?! (?!and |is )[a-z]{2})" if name in ("a", "A") else ""
    found = re.search(rf"(?<![\w'-]){re.escape(name)}(?![A-Za-z0-9'-]){article}", text)
    return found.start() if found else -1


def _obeyed(bound: Inequality, name: str, values: list[Any]) -> bool:
    sizes = [len(value) if isinstance(value, str) else value for value in values]
    if bound.small.name == name and not bound.big.name:
        return all(size + bound.small.offset <= bound.big.offset for size in sizes)
    if bound.big.name == name and not bound.small.name:
        return all(size + bound.big.offset >= bound.small.offset for size in sizes)
    return True
