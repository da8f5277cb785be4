"""The libraries that a visitor may open, and the one that takes their imports."""

import shutil
import threading
from collections import OrderedDict
from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

from citeweave.api import Library
from citeweave.core import settings
from citeweave.core.errors import InputError
from citeweave.core.reports import LibraryInfo
from citeweave.core.results import Result
from citeweave.ui.web._identity import Visitor
from citeweave.ui.web._jobs import report_progress
from citeweave.ui.web._problems import NO_PAPERS

SAMPLE = "sample"
SHARED = "shared"
OWN = "own"
_TITLES = {SAMPLE: "Sample", SHARED: "Shared library", OWN: "Your library"}
_KEPT_OPEN = 12


class ServedLibrary(Library):
    @property
    def root_of_runs(self) -> Path:
        """Holds a folder for each run that has files, named by the run's id."""
        return self._ledger().folder_of("")

    def discard_files(self, result: Result) -> None:
        """What a form's tool wrote here would belong to no conversation, and stay for ever."""
        first, root = Path(result.files[0]), self.root_of_runs
        if result.run_id:
            self.remove_run(result.run_id)
        elif first.is_relative_to(root):
            shutil.rmtree(root / first.relative_to(root).parts[0], ignore_errors=True)


class _HostedLibrary(ServedLibrary):
    """For those who sign in. Where the server keeps things is not their business."""

    def info(self) -> LibraryInfo:
        info = super().info()
        info.location = "this server"
        for each in info.imports:
            each.inputs = [
                Path(one).name if Path(one).is_absolute() else one for one in each.inputs
            ]
        return info

    def _empty(self) -> str:
        return NO_PAPERS


class Libraries:
    """The page names a library by one of three keys, and never by its location."""

    def __init__(
        self, served: str | None, *, has_logins: bool, allow_unisolated: bool = False
    ) -> None:
        self._served = settings.default_library() if served is None else served
        if self._served == SAMPLE:
            keys = [SAMPLE, OWN]
        else:
            keys = [SHARED, OWN, SAMPLE] if has_logins else [OWN, SAMPLE]
        self.titles = {key: _TITLES[key] for key in keys}
        kind = _HostedLibrary if has_logins else ServedLibrary
        self._opened_at = partial(kind, allow_unisolated=allow_unisolated, progress=report_progress)
        self.first = keys[0]
        self._opening, self._counting = threading.Lock(), threading.Lock()
        # One that is still in use outlives its place among the recent.
        self._open: WeakValueDictionary[str, ServedLibrary] = WeakValueDictionary()
        self._recent: OrderedDict[str, ServedLibrary] = OrderedDict()
        self.served = self._at(self._served)

    def open(self, key: str, visitor: Visitor) -> ServedLibrary:
        return self._at(self.location(key, visitor))

    def location(self, key: str, visitor: Visitor) -> str:
        if key not in self.titles:
            raise InputError("There is no such library here. Reload the page.")
        if key != OWN:
            return SAMPLE if key == SAMPLE else self._served
        if visitor.name:
            return str(settings.data_folder() / "users" / visitor.owner)
        locations = (self._served, settings.default_library(), settings.data_folder() / "library")
        return next(str(location) for location in locations if location != SAMPLE)

    def close(self) -> None:
        for library in list(self._open.values()):
            library.close()

    def _at(self, location: str) -> ServedLibrary:
        if (library := self._open.get(location)) is None:
            with self._opening:  # It may be slow: the sample is built on first use.
                library = self._open.get(location) or self._opened_at(location)
                self._open[location] = library
        with self._counting:
            self._recent[location] = library
            self._recent.move_to_end(location)
            if len(self._recent) > _KEPT_OPEN:
                self._recent.popitem(last=False)
        return library
