"""The work that code does for one run, each piece done once."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from citeweave.core.optima import Finding
from citeweave.optimization.auditing import audit, parameters_of
from citeweave.optimization.building import build
from citeweave.optimization.keeping import Source
from citeweave.optimization.linear import LinearModel
from citeweave.optimization.problem import Problem, read_problem
from citeweave.optimization.solving import Solution, SolveOptions, solve
from citeweave.optimization.specification import Specification
from citeweave.sandbox import Sandbox
from citeweave.workflows.optimize._request import Request
from citeweave.workflows.running import announce, stage_progress, stop_signal


@dataclass
class Examined:
    model: LinearModel
    findings: list[Finding]
    source: Source | None = None
    notes: tuple[str, ...] = ()
    solution: Solution | None = None

    @property
    def faults(self) -> list[str]:
        return [finding.message for finding in self.findings if finding.severity == "fault"]


class Bench:
    def __init__(self, request: Request, sandbox: Callable[[], Sandbox]) -> None:
        self.request = request
        self.sandbox = sandbox
        self._examined: dict[tuple[str, str], Examined] = {}

    @cached_property
    def problem(self) -> Problem:
        return read_problem(self.request.problem or self.request.text or "", self.request.data)

    @cached_property
    def options(self) -> SolveOptions:
        options = SolveOptions(seconds=self.request.time_limit)
        return replace(options, solver=self.request.solver or options.solver)

    def source(self, stated: Specification | None, program: str) -> Source:
        parameters = parameters_of(stated, self.problem) if stated else self.problem.parameters
        return Source(self.problem, stated, program, dict(parameters))

    def examine(self, source: Source) -> Examined:
        """Build the program in the sandbox and audit its model. Raises BuildError."""
        key = source.program, repr(source.specification)
        if key not in self._examined:
            announce("Building the model in the sandbox")
            frames = {name: table.frame for name, table in source.problem.tables.items()}
            built = build(
                source.program, frames, source.parameters, self.sandbox(), stop=stop_signal()
            )
            source = replace(source, program=built.program)
            problem = replace(source.problem, parameters=source.parameters)
            stated, is_amended = source.specification, bool(source.changes)
            findings = audit(problem, stated, built, source.program, is_amended=is_amended)
            self._examined[key] = Examined(built.model, findings, source, tuple(built.notes))
        return self._examined[key]

    def solve(self, examined: Examined) -> Solution:
        if examined.solution is None:
            model = examined.model
            announce(f"Solving: {len(model.variables):,} variables, {len(model.rows):,} rows")
            examined.solution = solve(
                model, self.options, stop=stop_signal(), progress=stage_progress()
            )
        return examined.solution
