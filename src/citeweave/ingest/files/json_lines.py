"""JSON Lines as programs write it, which can be parsed faster than JSON in general, and cut."""

from pydantic_core import from_json

from citeweave.ingest.files import limits

_BRACKETS = bytes.maketrans(b"{}", b"[]")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_USUAL_DEPTH = 12


def ordinary_object(line: str) -> object:
    """The object that `line` holds, or None if it takes the tolerant parser to tell."""
    if not line.startswith("{"):
        return None
    try:
        data = line.encode()
        value = from_json(data, allow_inf_nan=False, cache_strings=False)
    except ValueError:
        return None
    return value if _is_shallow(data) else None


def last_cut(text: str) -> int:
    """Where the last line starts that follows two whole objects, or 0.

    No value, even a broken one, runs past such a pair, so the two sides can be read apart.
    """
    end = cut = text.rfind("\n")
    whole = 0
    while end >= 0 and whole < 2:
        start = text.rfind("\n", 0, end)
        if line := text[start + 1 : end].rstrip():
            whole, cut = (whole + 1, cut) if _is_whole(line) else (0, start)
        end = start
    return cut + 1 if whole == 2 else 0


def _is_whole(line: str) -> bool:
    try:
        return line[0] == "{" and line[-1] == "}" and bool(from_json(line))
    except ValueError:
        return False


def _is_shallow(data: bytes) -> bool:
    """Whether valid JSON is plainly within the limit on nesting, judging by its brackets."""
    if b'\\"' in data:
        data = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = data.translate(_BRACKETS, _NOT_STRUCTURE).replace(b'""', b"")
    marks = b"".join(marks.split(b'"')[::2])
    for peeled in range(_USUAL_DEPTH):
        if peeled + len(marks) // 2 <= limits.MAX_JSON_DEPTH:
            return True
        marks = marks.replace(b"[]", b"")
    return False
