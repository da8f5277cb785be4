"""Inputs that note being read. Whatever was never read cannot have had an effect."""

from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd


class TrackedDict(dict[str, Any]):
    def __init__(self, entries: dict[str, Any]) -> None:
        super().__init__(entries)
        self.read: set[str] = set()


def _reading(method: str, keys: Callable[..., Iterable[str]]) -> None:
    def read(self: TrackedDict, *arguments: Any, **options: Any) -> Any:
        self.read.update(keys(self, *arguments))
        return getattr(dict, method)(self, *arguments, **options)

    setattr(TrackedDict, method, read)


for _method in ("__getitem__", "__contains__", "get", "pop", "setdefault"):
    _reading(_method, lambda _, key, *__: [key])
for _method in ("__iter__", "__reversed__", "__or__", "__ror__", "__eq__", "__repr__", "__len__"):
    _reading(_method, lambda entries, *_: dict.keys(entries))
for _method in ("keys", "values", "items", "copy", "popitem"):
    _reading(_method, lambda entries: dict.keys(entries))


def tracked_frame(frame: pd.DataFrame, read: set[Any]) -> pd.DataFrame:
    """A copy that adds to `read` each column taken by name, None for `len`, and else all."""
    plain = frame.copy()

    class Tracked(pd.DataFrame):
        def __getitem__(self, key: Any) -> Any:
            names = key if isinstance(key, list) else [key]
            if all(isinstance(name, str) for name in names):
                read.update(names)
                return plain[key]
            return super().__getitem__(key)

        def __getattr__(self, name: str) -> Any:  # type: ignore[misc]
            if name == "_mgr":
                # All of pandas reaches the cells through this, so from here on it is any frame.
                read.update([*frame.columns, None])
                vars(self).update(vars(plain) | vars(self))
                object.__setattr__(self, "__class__", pd.DataFrame)
                return vars(self)[name]
            return self[name] if name in plain.columns else getattr(plain, name)

        def __len__(self) -> int:
            read.add(None)
            return len(plain)

    tracked = Tracked(plain)
    del vars(tracked)["_mgr"]
    return tracked
