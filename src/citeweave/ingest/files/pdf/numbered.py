"""In-text citations by label: [3], (3), superscripts, and keys such as [Roe01]."""

import re
from collections.abc import Iterator, Mapping

from citeweave.core.sentences import Span

Cited = tuple[int, Span]
"""A position among the references, and the marker that points to it."""

_DASH = r" ?[-–—−~]{1,2} ?"
_RUN = re.compile(rf"(S?)(\d{{1,4}})[a-z]?(?:{_DASH}S?(\d{{1,4}}))?")
_LIST = rf"\d{{1,4}}[a-z]?(?:(?:{_DASH}| ?[,;] ?|,? and )\d{{1,4}}[a-z]?){{0,60}}"
_BRACKETS = re.compile(rf"\[([^\[\]]{{1,300}})\](?:{_DASH}\[(\d{{1,4}})\])?")
_PARENTHESES = re.compile(
    rf"(?<![\w)])\((?:(?:see|e\.g\.|cf\.|reviewed in|[^()]{{1,60}};),? )?({_LIST})\)"
    rf"(?:{_DASH}\((\d{{1,4}})\))?"
)
_SPELT_OUT = re.compile(rf"\b[Rr]ef(?:erence)?s?\.? ?({_LIST})(?![\w.]\d)")
_RAISED = re.compile(rf"[\[(]?({_LIST})[\])]?[,.]?")
_NOT_A_CITATION = re.compile(
    r"\b(?:eq(?:uation|n)?s?|formulae?|steps?|cases?|conditions?|figs?|figures?|tables?|compounds?"
    r"|reactions?|inequality|problem)\.? ?(?:\(\d+\)(?:,| and|, and| or| to) )*$",
    re.I,
)
_INTERVAL = re.compile(r"(?:[∈⊂=×]|\binterval|\brange) ?$")
_BASE_OF_POWER = re.compile(
    r"(?:(?<![\w.,–-])\d{1,3}|(?<![\w’'-])(?:[^\W\d_]|[ckmnµμd]m|sin|cos|tan|log|ft|sp))$|[=+×/(]$"
)


def in_brackets(text: str, labels: Mapping[str, int]) -> Iterator[Cited]:
    for match in _BRACKETS.finditer(text):
        if _INTERVAL.search(text[max(match.start() - 10, 0) : match.start()]):
            continue
        if match[2]:
            yield from ((at, match.span()) for at in _listed(f"{match[1]}-{match[2]}", labels))
        elif (key := key_of(match[1])) in labels:
            yield labels[key], match.span()
        else:
            yield from ((at, match.span()) for at in _listed(match[1], labels))


def in_parentheses(text: str, labels: Mapping[str, int]) -> Iterator[Cited]:
    for match in _PARENTHESES.finditer(text):
        before = text[max(match.start() - 40, 0) : match.start()]
        # A number that opens a clause counts an item, and one after a formula names it.
        is_item = not before or (
            before.endswith((": ", "; ", ". ")) and not before.endswith("al. ")
        )
        if not (
            is_item or _NOT_A_CITATION.search(before) or "=" in before[-20:].rpartition(")")[2]
        ):
            listed = f"{match[1]}-{match[2]}" if match[2] else match[1]
            yield from ((at, match.span()) for at in _listed(listed, labels))


def as_superscripts(text: str, raised: list[Span], labels: Mapping[str, int]) -> Iterator[Cited]:
    for start, end in raised:
        match = _RAISED.fullmatch(text, start, end)
        before = text[max(start - 12, 0) : start]
        is_isotope = before[-1:] in " ([" and text[end : end + 1].isalpha()
        is_power = end - start == 1 or before[-1:].isdigit()
        if match and before and not is_isotope and not (is_power and _BASE_OF_POWER.search(before)):
            yield from ((at, (start, end)) for at in _listed(match[1], labels))


def spelt_out(text: str, labels: Mapping[str, int]) -> Iterator[Cited]:
    """`ref. 12`, which journals print where a superscript could be misread."""
    for match in _SPELT_OUT.finditer(text):
        yield from ((at, match.span(1)) for at in _listed(match[1], labels))


def key_of(label: str) -> str:
    return label.replace(" ", "")


def _listed(text: str, labels: Mapping[str, int]) -> list[int]:
    """What `1–3, 7` or `4, p. 12` cites. One number outside the list shows that it is data."""
    found: list[str] = []
    is_locator = False
    for part in re.split(r"[,;]| and ", text):
        part = re.sub(r"^(?:see|also|e\.g\.|cf\.|[Rr]efs?\.| )+", "", part).strip()
        if key_of(part) in labels and not (is_locator and part.isdigit()):
            found.append(key_of(part))
        elif (run := _RUN.fullmatch(part)) and not is_locator:
            prefix, first, last = run.groups("")
            last = first[: max(len(first) - len(last), 0)] + last  # 112–5
            if not (prefix + first in labels and prefix + last in labels):
                return []
            found += [f"{prefix}{number}" for number in range(int(first), int(last) + 1)]
        elif part:
            if not found or not re.match(r"[^\W\d]{2}|p\.|§|\d", part):
                return []
            is_locator = True
    return [labels[label] for label in dict.fromkeys(found) if label in labels]
