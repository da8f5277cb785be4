"""The panel that shows a paper, and why an answer lists it."""

from collections.abc import Mapping

from citeweave.core.errors import InputError
from citeweave.core.reviews import Review
from citeweave.ui.web._conversations import own_answer
from citeweave.ui.web._site import Visit
from citeweave.ui.web._views import render
from citeweave.ui.web.page._frame import Frame, view


def add_evidence_panel(frame: Frame) -> None:
    panel = view("panel")
    frame.on_action("evidence", lambda *asked: {panel: evidence(*asked)}, outputs=[panel])
    frame.on_action("paper", lambda *asked: {panel: paper(*asked)}, outputs=[panel])


def evidence(visit: Visit, data: Mapping[str, str]) -> str:
    """The paper as the answer had it, whatever has happened to the library since."""
    answer = own_answer(visit, data["source"])
    number = int(data["number"]) if data["number"].isdecimal() else 0
    if not 0 < number <= len(answer.papers):
        raise InputError("That answer has no such citation. Reload the page.")
    sections = answer.sections if isinstance(answer, Review) else []
    sentences = (one for section in sections for each in section.paragraphs for one in each)
    claims = [
        one for one in sentences if number in one.cited and (one.basis == "model" or one.flag)
    ]
    hit = answer.papers[number - 1]
    return render("paper", paper=hit, number=number, claims=claims, click=data["click"])


def paper(visit: Visit, data: Mapping[str, str]) -> str:
    details = visit.library.show(data["paper"])
    return render("paper", paper=details, number=None, claims=[], click=data["click"])
