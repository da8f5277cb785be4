"""Solving an attached MPS file, LP file, saved model or MIPLIB-NL instance."""

from pathlib import Path

from citeweave.agents.amender import wishes_in
from citeweave.agents.router import amends_a_problem
from citeweave.workflows.ask.tasks._optimising import Earlier
from citeweave.workflows.ask.tasks._task import SET_A_MODEL, Bench, Done, Message, Task, reply


def _claims(message: Message) -> bool:
    return bool(message.attached("flat_model", "problem"))


def _run(message: Message, bench: Bench) -> Done:
    from citeweave.optimization.keeping import is_saved

    path, *others = message.attached("flat_model", "problem")
    if others:
        names = ", ".join(one.name for one in [path, *others])
        return reply(f"Each of these is a model of its own: {names}. Send one at a time.")
    if path.is_dir() and not (is_saved(path) or bench.library.model):
        return reply(f"{path.name} is a problem in words, which needs a chat model. {SET_A_MODEL}")
    optimum = bench.library.optimize(path)
    if wishes_in(message.text) or amends_a_problem(message.text):
        optimum.warnings.insert(0, f"{path.name} was solved as it stands, with no change made.")
    if optimum.status == "failed" and path.is_dir():
        return Done(optimum, Earlier().memory())
    now = Earlier(saved=Path(optimum.folder)) if path.is_dir() else Earlier(flat=path)
    return Done(optimum, now.after(optimum).memory())


TASK = Task("solve_file", _claims, _run, takes=("flat_model", "problem"))
