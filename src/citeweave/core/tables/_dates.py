"""Dates in local forms, as ISO text, which sorts rightly and can be an index."""

import re
from collections.abc import Sequence
from datetime import datetime

_LOCAL = re.compile(
    r"(?:\d\d?([./-])\d\d?\1\d{4}|\d{4}([./])\d\d?\2\d\d?|\d\d?/\d\d?/\d\d"
    r"|\d\d?[ -][A-Za-z]{3,9}[ -]\d{4}|[A-Za-z]{3,9} \d\d?, \d{4})(?: \d\d?:\d\d(?::\d\d)?)?"
)
_DAYS = [
    *("%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y", "%Y %m %d"),
    *("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"),
]
_TIMES = ["", " %H:%M", " %H:%M:%S"]


def is_local_date(text: str) -> bool:
    return bool(_LOCAL.fullmatch(text))


def readings(texts: Sequence[str]) -> list[list[str]]:
    """Each different way in which all of them are dates."""
    spaced = [re.sub(r"[./, -]+", " ", text) for text in texts]
    has_times = any(":" in text for text in texts)
    found: list[list[str]] = []
    for day in _DAYS:
        try:
            moments = [datetime.strptime(text, day + _TIMES[text.count(":")]) for text in spaced]
        except ValueError:
            continue
        reading = [str(moment if has_times else moment.date()) for moment in moments]
        if reading not in found:
            found.append(reading)
    return found
