"""Keeping keys and passwords out of whatever is shown, logged or stored."""

import os
import re

_NAMES = re.compile(r"(?:OPENAI|OPENALEX|S2|NEO4J|CITEWEAVE|HF)_\w*(?:KEY|PASSWORD|TOKEN)")
_URL_PASSWORD = re.compile(r"(?<=://)([^/\s:@\"]*):[^/\s@\"]+@")
_MASK = "[hidden]"
# Local servers take a placeholder such as "ollama" or "EMPTY", which papers may hold too.
_SHORTEST = 8

_given: set[str] = set()


def remember(secret: str) -> None:
    """Hide a secret that came as an argument rather than from the environment."""
    _given.add(secret)


def redact(text: str) -> str:
    """The text without any known key, or any password inside a URL.

    >>> redact("bolt://neo4j:swordfish@localhost")
    'bolt://neo4j:[hidden]@localhost'
    """
    known = _given | {value.strip() for name, value in os.environ.items() if _NAMES.fullmatch(name)}
    for secret in sorted(known, key=len, reverse=True):
        if len(secret) >= _SHORTEST:
            text = text.replace(secret, _MASK)
    return _URL_PASSWORD.sub(rf"\1:{_MASK}@", text)
