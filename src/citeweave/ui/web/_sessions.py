"""Tying each session of Gradio's queue to its visitor.

Gradio sends a session's results to whoever names its hash. Here the hash is mixed with the owner
before Gradio sees it, so the same hash from two visitors names two sessions.
"""

import json
from typing import Any
from urllib.parse import urlencode

from fastapi import HTTPException

from citeweave.ui.web._identity import Visitor, digest

JOIN = "/gradio_api/queue/join"
LISTEN = "/gradio_api/queue/data"
SESSION_FIELD = "session_hash"
OTHER_FIELDS = ("data", "event_data", "fn_index", "trigger_id")


def own_query(session: str | None, visitor: Visitor) -> bytes:
    """The query that listens to the visitor's session."""
    return urlencode({SESSION_FIELD: _own(session, visitor)}).encode()


def own_message(body: bytes, visitor: Visitor) -> bytes:
    """The page's message, in the visitor's session and with only the fields that we use."""
    try:
        message = json.loads(body, object_hook=_refuse_files)
        kept = {name: message[name] for name in OTHER_FIELDS if name in message}
        kept[SESSION_FIELD] = _own(message[SESSION_FIELD], visitor)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise HTTPException(400, "The page sent something unexpected. Reload it.") from None
    return json.dumps(kept).encode()


def _own(session: object, visitor: Visitor) -> str:
    return digest(f"{visitor.owner} {session}")


def _refuse_files(fields: dict[str, Any]) -> dict[str, Any]:
    """Gradio copies or downloads whatever is shaped like its record of a file."""
    if "path" in fields:
        raise ValueError("a file")
    return fields
