"""Running the program, as often as needed, and taking its model."""

import copy
import logging
import random
import re
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import pyomo.environ as pyo
from pyomo.common.collections import Bunch
from pyomo.core.base.constraint import ConstraintData

from .files import TableFiles
from .frames import Tables
from .refusal import RefusalError
from .tracking import TrackedDict, tracked_frame

FILE = "program.py"


@dataclass(frozen=True)
class Inputs:
    tables: Tables
    parameters: dict[str, Any]


@dataclass
class Reads:
    columns: dict[str, set[Any]] = field(default_factory=lambda: defaultdict(set))
    parameters: set[str] = field(default_factory=set)


class _ModelReady(BaseException):
    """Raised by `solve`, past any `except Exception` of the program's."""


class _Solver:
    """Stands for any solver, and takes the model in place of solving it."""

    def __init__(self, *_: Any, **__: Any) -> None:
        self.options = self.config = Bunch()

    def available(self, *_: Any, **__: Any) -> bool:
        return True

    def solve(self, model: Any, *_: Any, **__: Any) -> None:
        raise _ModelReady(model)


class Program(logging.Handler):
    """It handles Pyomo's log too, which alone says what was being built when a rule failed."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.source = Path(FILE).read_text(encoding="utf-8")
        self.logged_errors: list[str] = []
        self.gave_booleans = False
        self._files = TableFiles(self.source)
        self._set_row = ConstraintData.set_value
        log = logging.getLogger("pyomo")
        log.handlers, log.propagate = [self], False
        type(pyo.SolverFactory).__call__ = _Solver

    def run(self, inputs: Inputs, reads: Reads | None = None) -> Any:
        """The model. With `reads`, notes there what the program looked at."""
        tables = {
            name: tracked_frame(frame, reads.columns[name]) if reads else frame.copy()
            for name, frame in inputs.tables.items()
        }
        parameters = TrackedDict(copy.deepcopy(inputs.parameters))
        self._reset(inputs)
        try:
            # Unlike `runpy`, this leaves the module in place while its functions are called.
            module = sys.modules["program"] = ModuleType("program")
            module.__file__ = FILE
            SourceFileLoader("program", FILE).exec_module(module)
            result = module.build(tables, parameters)
        except _ModelReady as ready:
            result = ready.args[0]
        if reads:
            reads.parameters = parameters.read
            for name in self._files.read.intersection(inputs.tables):
                reads.columns[name].update(inputs.tables[name].columns)
        return _model_in(result)

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if record.levelno >= logging.ERROR:
            self.logged_errors.append(message)
        replaced = re.match(r"Implicitly replacing the Component attribute (\S+) \(.*", message)
        if replaced and re.search(r"\.(constraint|var|objective)\.", replaced[0]):
            raise RefusalError(
                "replaced",
                f"`{replaced[1]}` is assigned a second time, which throws the first one away. Give "
                "each its own name. In a loop, use one indexed pyo.Constraint, or a "
                "pyo.ConstraintList and its `add`.",
            )

    def _reset(self, inputs: Inputs) -> None:
        def set_row(row: Any, relation: Any) -> Any:
            if isinstance(relation, bool | np.bool_):
                self.gave_booleans = True
                relation = pyo.Constraint.Feasible if relation else pyo.Constraint.Infeasible
            return self._set_row(row, relation)

        ConstraintData.set_value = set_row
        self._files.offer(inputs.tables)
        random.seed(0)
        np.random.seed(0)


def _model_in(result: Any) -> Any:
    parts = result.values() if isinstance(result, dict) else result
    for part in parts if isinstance(result, dict | tuple | list) else [result]:
        if isinstance(part, pyo.AbstractModel):
            return part.create_instance()
        if isinstance(part, pyo.ConcreteModel):
            return part
    raise RefusalError(
        "no_model",
        f"`build` returned {'nothing' if result is None else f'a {type(result).__name__}'}. It "
        "must end with `return model`, where `model` is a pyo.ConcreteModel.",
    )
