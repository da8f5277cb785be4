"""The workflows, and their runs."""

from typing import TYPE_CHECKING, Any

from citeweave.api.base import LibraryBase
from citeweave.core.answers import Answer
from citeweave.core.errors import LibraryError
from citeweave.core.questions import checked_text
from citeweave.core.text import counted
from citeweave.workflows.gather import gather

if TYPE_CHECKING:
    from langgraph.checkpoint.base import BaseCheckpointSaver

    from citeweave.workflows.ask import AskGraph


class Assistant(LibraryBase):
    def ask(self, question: str, *, top: int | None = None, online: bool = False) -> Answer:
        """Answer a question in plain words. One with no answer gets no papers, and the reason.

        With `online`, what the question needs is fetched first.
        """
        fetched = self._gather(question) if online else []
        state = self.ask_graph().invoke({"question": question, "top": top})
        answer = Answer(**state["answer"])
        answer.warnings[:0] = fetched
        answer.warnings += self._standing_notes
        return answer

    def ask_graph(self, checkpointer: "BaseCheckpointSaver[Any] | None" = None) -> "AskGraph":
        """The compiled LangGraph graph behind `ask`, to stream, checkpoint or build on."""
        from citeweave.workflows.ask import ask_graph

        return ask_graph(self._corpus, checkpointer)

    def _gather(self, question: str) -> list[str]:
        self._refuse_if_sample()
        report = gather(self._view(), checked_text(question, "question"))
        notes = [f"Fetched {counted(report.added, 'new paper')} for this question."]
        notes += dict.fromkeys(f"{skip.place}: {skip.reason}" for skip in report.skipped)
        if report.read:
            self._embed_new_papers(notes)
        elif not self._view().graph.imported.any():
            raise LibraryError(" ".join(["The library is still empty.", *notes]))
        return notes
