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
        self._queues = [[Input(None, name) for name in inputs.parameters]]
        self._queues += [[Input(t, name) for name in frame] for t, frame in inputs.tables.items()]
        self._unused_tables = {name for name in inputs.tables if name not in reads.tables}
        self._effects: dict[Input, Effect] = {
            each: "none"
            for each in chain.from_iterable(self._queues)
            if each.name not in (reads.columns[each.table] if each.table else reads.parameters)
        }
        self._digest, self._deadline = b"", 0.0
        self._finished = False

    def report(self) -> dict[str, Any]:
        def columns(*effects: Effect) -> dict[str, list[str]]:
            found = {
                table: [str(c) for c in frame if self._effects.get(Input(table, c)) in effects]
                for table, frame in self._inputs.tables.items()
                if table not in self._unused_tables
            }
            return {table: names for table, names in found.items() if names}

        return {
            "unused_tables": [name for name in self._inputs.tables if name in self._unused_tables],
            "unused_columns": columns("none"),
            "used_columns": columns("changes", "fails"),
            "unused_parameters": [
                each.name for each in self._queues[0] if self._effects.get(each) == "none"
            ],
            "complete": self._finished or len(self._effects) == sum(map(len, self._queues)),
        }

    def probe(self, digest: bytes, build_seconds: float, budget: float) -> None:
        self._digest = digest
        self._deadline = time.process_time() + budget - build_seconds
        signal.signal(signal.SIGPROF, _interrupt)
        idle: list[Input] = []
        with suppress(_OutOfTime):
            # Tables take turns, so that a wide one cannot use up the time.
            for each in chain.from_iterable(zip_longest(*self._queues)):
                if each and each not in self._effects:
                    self._effects[each] = self._effect_of([each])
                    if self._effects[each] == "none":
                        idle.append(each)
                    self._judge_table(each.table)
            for table in self._inputs.tables:
                self._judge_table(table, by_columns=False)
            # Two inputs can hide each other, as two factors do that are both zero.
            if len(idle) > 1 and self._effect_of(idle) == "changes":
                for each in idle:
                    del self._effects[each]
                    self._unused_tables.discard(each.table)
            self._finished = True

    def _effect_of(self, chosen: list[Input]) -> Effect:
        for style in STYLES:
            effect = self._rebuild(self._changed(chosen, style))
            # A program may refuse a wild value, as a Param's domain does, and still not use it.
            if effect == "changes" or (effect == "fails" and style == "mild"):
                return effect
        return "none"

    def _judge_table(self, table: str | None, *, by_columns: bool = True) -> None:
        """A table is unused when no column changes the model, and nor does taking its rows away."""
        if table is None or table in self._unused_tables:
            return
        frame = self._inputs.tables[table]
        effects = {self._effects.get(Input(table, name)) for name in frame}
        if not effects <= {"none", "fails"} or (by_columns == (effects == {"none"})):
            return
        if len(frame) and self._rebuild(self._with_table(table, frame.iloc[:0])) == "none":
            self._unused_tables.add(table)

    def _with_table(self, name: str, frame: Any) -> Inputs:
        return Inputs({**self._inputs.tables, name: frame}, self._inputs.parameters)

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
