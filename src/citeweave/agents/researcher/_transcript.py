"""Tool results as the model reads them: JSON data, cut to fit its context."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from citeweave.agents.grounding import key_of
from citeweave.agents.researcher._calls import Call
from citeweave.core.answers import Answer, Hit
from citeweave.core.papers import Paper

if TYPE_CHECKING:
    from citeweave.llm import Message

_ENVELOPE = 150
_MOST_FOR_ONE_RESULT = 6000
_EVIDENCE_SHOWN = 2
_CHARACTERS_OF_EVIDENCE = 300
_CHARACTERS_OF_A_TITLE = 200


def transcript(calls: Sequence[Call], room: int) -> list["Message"]:
    """Each call and its result. The latest results get the most room."""
    room -= sum(size(as_json(call.arguments)) + _ENVELOPE for call in calls)
    messages: list[Message] = []
    for number, call in reversed(list(enumerate(calls))):
        share = min(room if number == 0 else 2 * room // 3, _MOST_FOR_ONE_RESULT)
        result = _result(call, max(share, 0))
        room -= size(result)
        # Some servers take only ids of nine letters and digits.
        asked = {"id": f"call{number:05}", "name": call.tool, "arguments": call.arguments}
        messages[:0] = [
            {"role": "assistant", "content": "", "calls": [asked]},
            {"role": "tool", "content": result, "call_id": asked["id"]},
        ]
    return messages


def as_json(data: object) -> str:
    # With no angle bracket, a paper's text cannot spell a chat template's control tokens.
    return json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")


def size(text: str) -> int:
    """Tokens follow bytes more closely than characters."""
    return len(text.encode())


def named(paper: Paper) -> dict[str, Any]:
    retracted = {"retracted": True} if paper.retracted else {}
    title = (paper.title or paper.id)[:_CHARACTERS_OF_A_TITLE]
    return {"key": key_of(paper.id), "title": title, "year": paper.year, **retracted}


def _result(call: Call, room: int) -> str:
    if call.answer and call.answer.papers:
        return _listing(call.answer, room)
    result: dict[str, Any] = {"error": call.error} if call.error else {"result": call.data}
    if call.answer:
        result = {"error" if call.error else "no_papers": call.answer.reason}
        if call.answer.candidates:
            result["candidates"] = [named(paper) for paper in call.answer.candidates]
    text = as_json(result)
    return text if size(text) <= room else text.encode()[:room].decode(errors="ignore") + " (cut)"


def _listing(answer: Answer, room: int) -> str:
    detailed = [named(hit) | _details(hit, answer) for hit in answer.papers]
    brief = [named(hit) for hit in answer.papers]
    count = len(brief)
    while True:
        left_out = {"not_shown": len(brief) - count} if count < len(brief) else {}
        for papers in (detailed, brief):
            text = as_json({"papers": papers[:count], **left_out})
            if size(text) <= room or (not count and papers is brief):
                return text
        count = count * 3 // 4


def _details(hit: Hit, answer: Answer) -> dict[str, Any]:
    evidence = [item.text[:_CHARACTERS_OF_EVIDENCE] for item in hit.evidence[:_EVIDENCE_SHOWN]]
    abstract = {"abstract": hit.abstract} if answer.intent == "show" else {}
    return {"authors": hit.authors[:2], "cited_by": hit.citations, "evidence": evidence, **abstract}
