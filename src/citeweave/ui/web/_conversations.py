"""A visitor's conversations: the runs that a library keeps under the visitor's name."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

from citeweave.core.answers import Answer
from citeweave.core.errors import InputError, StoppedError
from citeweave.core.results import Result, Step
from citeweave.core.reviews import answer_from
from citeweave.core.runs import Event, Run, Status, Workflow
from citeweave.ui.web._jobs import Job
from citeweave.ui.web._results import is_result_id
from citeweave.ui.web._site import Visit
from citeweave.workflows.runs import Stream

_ID = re.compile(r"[0-9a-f]{16}")
_SECONDS_TO_STOP = 10


@dataclass(frozen=True)
class Turn:
    """A question, and what has come of it so far."""

    request: str
    workflow: Workflow = "ask"
    run_id: str | None = None
    status: Status = "running"
    steps: tuple[Step, ...] = ()
    stage: str = ""
    draft: str = ""
    answer: Result | None = None
    problem: str | None = None
    attachments: tuple[str, ...] = ()

    @classmethod
    def of(cls, run: Run) -> Self:
        return cls(
            run.request,
            run.workflow,
            run.id,
            run.status,
            tuple(run.steps),
            answer=run.result,
            problem=run.error,
            attachments=tuple(run.attachments),
        )

    def after(self, event: Event) -> Self:
        if event.answer:
            steps = tuple(event.answer.steps)
            return replace(self, status="finished", answer=event.answer, steps=steps)
        if event.step:
            return replace(self, steps=(*(step for step in self.steps if step.outcome), event.step))
        if event.kind == "draft":
            return replace(self, draft=event.text)
        return replace(self, stage=event.text)


class Listed(NamedTuple):
    id: str
    title: str
    day: str


def new_id() -> str:
    return secrets.token_hex(8)


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


class Conversation:
    def __init__(self, visit: Visit, conversation_id: str) -> None:
        if not is_id(conversation_id):
            raise InputError("There is no such conversation. Start a new one.")
        self.id = conversation_id
        self.name = _prefix(visit) + conversation_id
        self._visit = visit
        self._job_name = f"{visit.library_key} {conversation_id}"

    @property
    def job(self) -> Job | None:
        """The run in hand. Its result is a Turn."""
        return self._visit.site.jobs.find(self._visit.owner, self._job_name)

    def turns(self) -> list[Turn]:
        return [Turn.of(self._visit.library.show_run(run.id)) for run in reversed(self._runs())]

    def start(self, turn: Turn, begin: Callable[[], Stream[Result]]) -> Job:
        def work(job: Job) -> Turn:
            stream = begin()
            job.on_stop = stream.stop
            if job.is_stopping:
                stream.stop()
            so_far = job.result = replace(turn, run_id=stream.run_id)
            try:
                for event in stream:
                    so_far = job.result = so_far.after(event)
            except StoppedError:
                steps = tuple(step for step in so_far.steps if step.outcome)
                return replace(so_far, status="interrupted", steps=steps)
            return so_far

        return self._visit.site.jobs.start(self._visit.owner, self._job_name, work, turn)

    def resume(self, run_id: str) -> Job:
        run = own_run(self._visit, run_id, self.name)
        turn = replace(Turn.of(run), status="running", problem=None)
        return self.start(turn, lambda: self._visit.library.stream_resume(run.id))

    def delete(self) -> None:
        if job := self.job:
            job.stop()
            job.finished.wait(_SECONDS_TO_STOP)
        for run in self._runs():
            self._visit.library.remove_run(run.id)

    def _runs(self) -> list[Run]:
        return self._visit.library.runs(conversation=self.name).runs


def listed(visit: Visit) -> list[Listed]:
    """The last used first, each under its opening question."""
    prefix = _prefix(visit)
    found: dict[str, Listed] = {}
    for run in visit.library.runs(conversation=prefix).runs:
        key = (run.conversation or "").removeprefix(prefix)
        title = f"Review: {run.request}" if run.workflow == "review" else run.request
        found[key] = Listed(key, title, found[key].day if key in found else run.started[:10])
    return list(found.values())


def own_run(visit: Visit, run_id: str, within: str = "") -> Run:
    """Someone else's run is refused in the same words as one that does not exist."""
    try:
        run = visit.library.show_run(run_id)
        if (run.conversation or "").startswith(within or _prefix(visit)):
            return run
    except InputError:
        pass
    raise InputError("That answer is not among your saved ones. Ask the question again.")


def own_answer(visit: Visit, source: str) -> Answer:
    """`source` is the id of a run, or of a tool's result."""
    if is_result_id(source):
        result = visit.site.results.get(visit.owner, source)
        answer: Result | None = answer_from(result.data) if result.is_answer else None
    else:
        answer = own_run(visit, source).result
    if answer is None:
        raise InputError("There is no answer to show yet. Wait for the run, or resume it.")
    if not isinstance(answer, Answer):
        raise InputError("That answer is not about papers. Choose one that is.")
    return answer


def own_files(visit: Visit, source: str) -> tuple[list[str], Path]:
    """What a run or a tool left for the visitor, and the folder that must hold it."""
    if is_result_id(source):
        results = visit.site.results
        return results.get(visit.owner, source).files, results.folder(visit.owner, source)
    run = own_run(visit, source)
    return run.result.files if run.result else [], visit.library.root_of_runs / run.id


def _prefix(visit: Visit) -> str:
    return f"web/{visit.owner}/"
