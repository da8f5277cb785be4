"""Running the workflow on a problem, several times over. Each finished sample is kept."""

import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from citeweave.core.errors import InputError, ModelError
from citeweave.core.optima import Optimum
from citeweave.evals.modelling._marking import Attempt
from citeweave.evals.suite import Modelling
from citeweave.llm import ChatModel, UnusableReplyError
from citeweave.workflows.optimize import optimize_graph


class Sampler:
    def __init__(self, options: Modelling, model: ChatModel, folder: Path) -> None:
        self._options, self._folder = options, folder
        self._model = model.sampling() if options.samples > 1 else model
        self._graph = optimize_graph(lambda: self._model, options.sandbox)

    def attempts(self, name: str, problem: str | Path) -> list[Attempt]:
        folder = self._folder / name
        folder.mkdir(parents=True, exist_ok=True)
        return [self._kept(problem, folder / str(n + 1)) for n in range(self._options.samples)]

    def _kept(self, problem: str | Path, out: Path) -> Attempt:
        record = out.with_suffix(".json")
        with suppress(FileNotFoundError, ValueError):
            return Attempt.model_validate_json(record.read_bytes())
        start = time.monotonic()
        attempt = self._attempt(problem, out)
        attempt.seconds = round(time.monotonic() - start, 1)
        record.write_text(attempt.model_dump_json(), encoding="utf-8")
        return attempt

    def _attempt(self, problem: str | Path, out: Path, *, may_retry: bool = True) -> Attempt:
        """An error counts against the model only if it comes twice, from a server that answers."""
        shutil.rmtree(out, ignore_errors=True)
        given = {"text": problem} if isinstance(problem, str) else {"problem": str(problem)}
        inputs: Any = given | {"out": str(out), "time_limit": self._options.time_limit}
        try:
            return Attempt.of(Optimum(**self._graph.invoke(inputs)["answer"]))
        except InputError as error:
            return Attempt(status="failed", failure="input", reason=str(error))
        except ModelError as error:
            if not self._answers():
                raise ModelError(
                    f"{error} This problem was not scored. Run the same command again to resume."
                ) from None
            if not may_retry:
                return Attempt(status="failed", failure="reply", reason=str(error))
        return self._attempt(problem, out, may_retry=False)

    def _answers(self) -> bool:
        try:
            self._model.text([{"role": "user", "content": "Say OK."}], self._model.budget())
        except ModelError as error:
            return isinstance(error, UnusableReplyError)
        return True
