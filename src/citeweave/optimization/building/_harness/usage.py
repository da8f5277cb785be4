"""Which inputs have an effect on the model, found by changing each and building again."""

import gc
import signal
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, zip_longest
from typing import Any, Literal, NamedTuple

from .changes import STYLES, changed_column, changed_value
from .extraction import extract
from .program import Inputs, Program, Reads

Effect = Literal["changes", "fails", "none"]


class Input(NamedTuple):
    table: str | None
    """None for a parameter."""
    name: Any


class _OutOfTime(BaseException):
    """Raised past any `except Exception` of the program's."""


class Usage:
    """An input counts as unused only once that is shown. Those not reached stay undecided."""

    def __init__(self, program: Program, inputs: Inputs, reads: Reads) -> None:
        self._program, self._inputs = program, inputs
        self._parameters = [Input(None, name) for name in inputs.parameters]
        self._columns = {
            t: [Input(t, name) for name in frame] for t, frame in inputs.tables.items()
        }
        # Tables take turns, so that a wide one cannot use up the time.
        turns = zip_longest(self._parameters, *self._columns.values())
        self._all = [each for each in chain.from_iterable(turns) if each]
        self._effects: dict[Input, Effect] = {
            each: "none"
            for each in self._all
            if each.name not in (reads.columns[each.table] if each.table else reads.parameters)
        }
        self._dispensable = {table for table in inputs.tables if not reads.columns[table]}
        """The tables without whose rows the model is the same."""
        self._complete = len(self._effects) == len(self._all)
        self._digest, self._deadline = b"", 0.0

    def report(self) -> dict[str, Any]:
        def having(inputs: list[Input], *effects: Effect) -> list[str]:
            return [str(each.name) for each in inputs if self._effects.get(each) in effects]

        def columns(*effects: Effect) -> dict[str, list[str]]:
            found = {table: having(each, *effects) for table, each in self._columns.items()}
            return {table: names for table, names in found.items() if names and table not in unused}

        # Changing a table's keys can break the program, though nothing is made of its numbers.
        unused = [
            table
            for table, each in self._columns.items()
            if table in self._dispensable and len(having(each, "none", "fails")) == len(each)
        ]
        return {
            "unused_tables": unused,
            "unused_columns": columns("none"),
            "used_columns": columns("changes", "fails"),
            "unused_parameters": having(self._parameters, "none"),
            "complete": self._complete,
        }

    def probe(self, digest: bytes, build_seconds: float, budget: float) -> None:
        self._digest = digest
        self._deadline = time.process_time() + budget - build_seconds
        signal.signal(signal.SIGPROF, _interrupt)
        gc.freeze()
        with suppress(_OutOfTime):
            for table, frame in self._inputs.tables.items():
                if table not in self._dispensable and len(frame):
                    emptied = {**self._inputs.tables, table: frame.iloc[:0]}
                    if self._rebuild(Inputs(emptied, self._inputs.parameters)) == "none":
                        self._dispensable.add(table)
            waiting = [each for each in self._all if each not in self._effects]
            for each in sorted(waiting, key=lambda each: each.table not in self._dispensable):
                self._effects[each] = self._effect_of([each])
            # Two inputs can hide each other, as two factors do that are both zero.
            idle = [each for each in waiting if self._effects[each] == "none"]
            if len(idle) > 1 and self._effect_of(idle) == "changes":
                for each in idle:
                    del self._effects[each]
            self._complete = True

    def _effect_of(self, chosen: list[Input]) -> Effect:
        for style in STYLES:
            effect = self._rebuild(self._changed(chosen, style))
            # A program may refuse a wild value, as a Param's domain does, and still not use it.
            if effect == "changes" or (effect == "fails" and style == "mild"):
                return effect
        return "none"

    def _changed(self, chosen: Iterable[Input], style: str) -> Inputs:
        tables, parameters = dict(self._inputs.tables), dict(self._inputs.parameters)
        for table, name in chosen:
            if table is None:
                parameters[name] = changed_value(parameters[name], style)
            else:
                tables[table] = tables[table].copy()
                tables[table][name] = changed_column(tables[table][name], style)
        return Inputs(tables, parameters)

    def _rebuild(self, inputs: Inputs) -> Effect:
        left = self._deadline - time.process_time()
        if left <= 0:
            raise _OutOfTime
        gc.collect()
        signal.setitimer(signal.ITIMER_PROF, left + 0.5, 0.1)
        try:
            digest = extract(self._program.run(inputs)).digest()
        except (Exception, SystemExit):
            return "fails"
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        return "none" if digest == self._digest else "changes"


def _interrupt(*_: object) -> None:
    raise _OutOfTime
