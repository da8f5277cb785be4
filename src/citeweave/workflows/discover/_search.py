"""The search: which module to ask for next, and whether an edit is kept."""

from itertools import takewhile

from pydantic import BaseModel, Field

from citeweave.agents.discoverer import Edit, Situation
from citeweave.core.discoveries import Attempt, Measurement, Outcome
from citeweave.discovery import Scores, TaskSpec, brief
from citeweave.workflows.discover._scoring import Scorer, gain_of

_MOST_TRIES_AT_A_REPAIR = 3


class Search(BaseModel):
    spec: TaskSpec
    prompt: str
    start: dict[str, str]
    modules: dict[str, str]
    broken: dict[str, str] = Field(default_factory=dict)
    """The error of each module that does not run yet. The baseline's stands in for it."""
    scores: Scores | None = None
    """Of `working`. Like `baseline`, on meta-train and the search's seeds."""
    baseline: Scores | None = None
    edit: Edit | None = None
    """Proposed, and not yet tried."""
    attempts: list[Attempt] = Field(default_factory=list)
    spent: dict[str, int] = Field(default_factory=lambda: {"steps": 0})
    seconds: float = 0
    meta_train: Measurement | None = None
    meta_test: Measurement | None = None

    @property
    def working(self) -> dict[str, str]:
        return {name: source for name, source in self.modules.items() if name not in self.broken}


def measure_start(search: Search, scorer: Scorer) -> None:
    search.scores, search.baseline = scorer.with_baseline(search.modules, "train")
    if not search.scores.error:
        return
    # One at a time, since an edit to one module could never be kept while another fails.
    working: dict[str, str] = {}
    search.scores = search.baseline
    for name, source in search.modules.items():
        scores = scorer.scores(working | {name: source}, "train")
        if scores.error:
            search.broken[name] = scores.error
        else:
            working[name], search.scores = source, scores


def situation_of(search: Search) -> Situation:
    assert search.scores
    assert search.baseline
    return Situation(
        prompt=search.prompt,
        brief=brief(search.spec),
        modules=search.modules,
        broken=search.broken,
        gain=None if search.broken else gain_of(search.scores, search.baseline),
        attempts=search.attempts,
        target=_target(search),
    )


def try_edit(search: Search, edit: Edit, scorer: Scorer) -> Attempt:
    if edit.source is None:
        return attempt_at(search, edit, "unusable", edit.problem)
    if reason := _known_already(search, edit.module, edit.source):
        return attempt_at(search, edit, "repeated", reason)
    scores = scorer.scores(search.working | {edit.module: edit.source}, "train")
    if scores.error:
        return attempt_at(search, edit, "failed", scores.error)
    assert search.scores
    gain = gain_of(scores, search.scores)
    if gain.is_better or edit.module in search.broken:
        search.modules[edit.module], search.scores = edit.source, scores
        search.broken.pop(edit.module, None)
        attempt = attempt_at(search, edit, "kept")
    else:
        attempt = attempt_at(search, edit, "worse" if gain.is_worse else "within noise")
    attempt.gain = gain
    return attempt


def attempt_at(search: Search, edit: Edit, outcome: Outcome, error: str | None = None) -> Attempt:
    return Attempt(
        number=len(search.attempts) + 1,
        module=edit.module,
        outcome=outcome,
        idea=edit.idea,
        source=edit.source,
        error=error,
    )


def _target(search: Search) -> str:
    """Each in turn, those that do not run first. A failed edit may be repaired before moving on."""
    names = list(search.broken or search.modules)
    if not search.attempts:
        return names[0]
    last = search.attempts[-1].module
    if last not in names:
        return names[0]
    latest = reversed(search.attempts)
    failures = list(takewhile(lambda one: (one.module, one.outcome) == (last, "failed"), latest))
    if 0 < len(failures) < _MOST_TRIES_AT_A_REPAIR:
        return last
    return names[(names.index(last) + 1) % len(names)]


def _known_already(search: Search, module: str, source: str) -> str | None:
    """Running it again would teach nothing, or give noise a second chance."""
    if source.strip() == search.modules[module].strip():
        return "It is the module as it stands."
    for earlier in takewhile(lambda one: one.outcome != "kept", reversed(search.attempts)):
        if (earlier.module, earlier.source) == (module, source) and earlier.outcome != "repeated":
            return f"It is attempt {earlier.number} again."
    return None
