"""Finding the best mode that a server supports."""

import threading
from collections.abc import Callable, Sequence

from citeweave.llm._budget import Budget
from citeweave.llm._line import Line, RefusedFormError
from citeweave.llm._modes import ignored_tools
from citeweave.llm._records import Mode, Reply, Request

FOR_CALLS: Sequence[Mode] = ("tools", "schema", "prompted")
FOR_RECORDS: Sequence[Mode] = ("schema", "tools", "prompted")


class Ladder:
    def __init__(self, line: Line, forced: Mode | None) -> None:
        self._line, self._forced = line, forced
        self._failed: frozenset[Mode] = frozenset()
        self._has_called_tools = False

    def usable(self, order: Sequence[Mode], stop: threading.Event | None = None) -> list[Mode]:
        if self._forced:
            return [self._forced]
        unusable = self._failed | self._line.facts(stop).unsupported
        return [mode for mode in order if mode not in unusable]

    def descend(
        self, order: Sequence[Mode], request_in: Callable[[Mode], Request], budget: Budget
    ) -> tuple[Mode, Request, Reply]:
        """The first mode that gets a reply. The others are given up only once it has."""
        *better, last = self.usable(order, budget.stop)
        for place, mode in enumerate(better):
            request = request_in(mode)
            try:
                reply = self._line.ask(request, budget)
            except RefusedFormError:
                continue
            self._has_called_tools |= bool(reply.calls)
            if self._has_called_tools or not ignored_tools(request, reply):
                self._failed |= frozenset(better[:place])
                return mode, request, reply
        request = request_in(last)
        reply = self._line.ask(request, budget)
        self._failed |= frozenset(better)
        return last, request, reply
