"""Pieces of the findings' messages."""

import difflib
from collections.abc import Iterable, Sequence

from citeweave.core import wording
from citeweave.optimization.problem import Problem


def listed(names: Sequence[str], total: int | None = None, most: int = 5) -> str:
    """
    >>> listed(["a", "b", "c"], most=2)
    'a, b and 1 more'
    """
    return wording.listed(names[:most], total or len(names))


def choices(name: str, known: Iterable[str]) -> str:
    names = list(known)
    if close := difflib.get_close_matches(name, names, n=1):
        return f"Did you mean {close[0]!r}?"
    return f"There are only {listed(names, most=12)}." if names else "There are none."


def cited(problem: Problem, numbers: Iterable[int]) -> list[str]:
    return [problem.sentences[n - 1] for n in numbers if 0 < n <= len(problem.sentences)]
