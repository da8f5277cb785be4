"""The values that one argument, or one field of standard input, may take."""

from citeweave.coding.attacking.domains._base import (
    DOUBTFUL,
    FORBIDDEN,
    UNLIKELY,
    UNUSUAL,
    Choices,
    Domain,
    Facts,
    Hints,
    Trait,
    daring,
    grade_by,
    mend_by,
    shared,
)
from citeweave.coding.attacking.domains._building import domain_of
from citeweave.coding.attacking.domains._numbers import Numbers
from citeweave.coding.attacking.domains._sequences import rearrange
from citeweave.coding.attacking.domains._texts import Texts

__all__ = [
    "DOUBTFUL",
    "FORBIDDEN",
    "UNLIKELY",
    "UNUSUAL",
    "Choices",
    "Domain",
    "Facts",
    "Hints",
    "Numbers",
    "Texts",
    "Trait",
    "daring",
    "domain_of",
    "grade_by",
    "mend_by",
    "rearrange",
    "shared",
]
