"""Wording the keys that exist, and the one that a missing key was probably meant to be."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice
from typing import Any

import numpy as np

from .refusal import shorten

SEARCHED = 20_000


def among(key: Any, keys: list[Any], label: str, shown: int) -> str:
    return f"{label}: {listed(keys, shown)}. {closest(key, keys)}".strip()


def listed(keys: list[Any], shown: int) -> str:
    more = ", and more" if len(keys) > shown else ""
    return (", ".join(shorten(repr(_plain(key)), 60) for key in keys[:shown]) or "none") + more


def closest(key: Any, keys: Iterable[Any]) -> str:
    key, known = _plain(key), {_text(each): _plain(each) for each in islice(keys, SEARCHED)}
    if _text(key) in known and _types(known[_text(key)]) != _types(key):
        twin = known[_text(key)]
        return (
            f"It has {twin!r} ({_types(twin)}), but was asked for {key!r} ({_types(key)}). Convert "
            "one side with `int(...)` or `str(...)`; column names and JSON keys are always str."
        )
    if isinstance(key, tuple) and _text(key[::-1]) in known:
        return f"It has {known[_text(key[::-1])]!r}: check the order of the indices."
    widths = {len(each) if isinstance(each, tuple) else 1 for each in known.values()}
    if len(widths) == 1 and (len(key) if isinstance(key, tuple) else 1) not in widths:
        return f"Each has {widths.pop()} part(s), unlike {key!r}."
    close = get_close_matches(_text(key), known, 1) if "str" in _types(key) else []
    return f"The closest to {key!r} is {known[close[0]]!r}." if close else ""


def _plain(key: Any) -> Any:
    if isinstance(key, tuple):
        return tuple(map(_plain, key))
    return key.item() if isinstance(key, np.number | np.str_) else key


def _text(key: Any) -> str:
    parts = key if isinstance(key, tuple) else [key]
    return ",".join(str(part).strip().removesuffix(".0").casefold() for part in parts)


def _types(key: Any) -> str:
    return ", ".join(type(part).__name__ for part in (key if isinstance(key, tuple) else [key]))
