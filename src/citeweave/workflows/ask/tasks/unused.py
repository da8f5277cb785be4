"""Replying to files that came with no words, and that no other task has a use for."""

from citeweave.workflows.ask.tasks._task import Bench, Done, Message, Task, reply


def _run(message: Message, bench: Bench) -> Done:
    return reply("What would you like to know?")


TASK = Task("unused", lambda message: not message.text, _run)
