"""The values in JSON text, one at a time: as lines, in an array or pretty-printed."""

import json
import re
from collections.abc import Callable, Iterator

from citeweave.ingest.files import json_lines, limits
from citeweave.ingest.files.source import UnreadableError

_CHUNK = 65_536
_LOOKAHEAD = 4_096
# NaN is how pandas writes a missing value, and a raw tab in a string does no harm.
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
# Joined files leave byte-order marks between values, and old editors a Ctrl-Z at the end.
_GAP = re.compile(r"[\s,\ufeff\x1a\x1e]*")
_ARRAY = re.compile(r"\[(?=\s*\{)")
_ARRAY_END = re.compile(r"\]")
_CLOSING_BRACE = re.compile(r"\s*\}")
_PAGE = re.compile(r'\{\s*(?:"meta"\s*:[^\n]*?|"meta"\s*:\s*\{\n.*?)?"results"\s*:\s*\[', re.DOTALL)
_SPREAD_OUT = re.compile(r'[^\n]*\n[ \t]*["}]|\{[ \t]*\n[ \t]')
_TOO_DEEP = f"nested over {limits.MAX_JSON_DEPTH} levels deep; flatten or remove it"


def values(
    read: Callable[[int], str], first_line: int = 1, is_patient: bool = False
) -> Iterator[tuple[str, object]]:
    """Each value with its place. One that cannot be parsed comes as an `UnreadableError`.

    Unless `is_patient`, it gives up after too many of those in a row.
    """
    cursor = _Cursor(read, first_line, is_patient)
    while cursor.skip_gap():
        line = cursor.line
        prefix = f"line {line}, " if cursor.started else ""
        cursor.started = True
        if (whole := cursor.whole_line()) is not None:
            yield from _parts(whole, line, prefix)
            continue
        if cursor.enter(_ARRAY):
            yield from _items(cursor, f"{prefix}item")
            continue
        try:
            value = cursor.decode()
        except UnreadableError as error:
            # A page that is cut short or too large still holds whole results.
            if cursor.enter(_PAGE):
                yield from _items(cursor, f"{prefix}result")
                cursor.skip_broken(indent=0)
            else:
                yield f"line {line}", error
                cursor.skip_broken(cursor.indent)
        else:
            yield from _parts(value, line, prefix)


def _parts(value: object, line: int, prefix: str) -> Iterator[tuple[str, object]]:
    noun = "item"
    if isinstance(value, dict) and "title" not in value and isinstance(value.get("results"), list):
        noun, value = "result", value["results"]
    if isinstance(value, list) and (not value or any(isinstance(item, dict) for item in value)):
        for number, item in enumerate(value, 1):
            yield f"{prefix}{noun} {number}", item
    else:
        yield f"line {line}", value


def _items(cursor: "_Cursor", label: str) -> Iterator[tuple[str, object]]:
    number = 0
    broken = False
    while cursor.skip_gap():
        if cursor.enter(_ARRAY_END):
            return
        number += 1
        try:
            value, broken = cursor.decode(), False
        except UnreadableError as error:
            line = cursor.line
            value, broken = UnreadableError(f"{error} (the rest of line {line} is lost)"), True
        yield f"{label} {number}", value
        if broken:
            cursor.skip_broken(cursor.indent)
    if not broken:
        reason = "the list is cut short here; download or export the file again to get the rest"
        yield f"{label} {number + 1}", UnreadableError(reason)


class _Cursor:
    """A position in a window on the text. The window grows only to fit one value."""

    def __init__(self, read: Callable[[int], str], line: int, is_patient: bool) -> None:
        self._read = read
        self._is_patient = is_patient
        self._window = ""
        self._at = 0
        self._failures = 0
        self.line = line
        self.indent = 0
        self.started = line > 1

    def _fill(self) -> bool:
        more = self._read(max(_CHUNK, len(self._window) - self._at))
        if more:
            self._window, self._at = self._window[self._at :] + more, 0
        return bool(more)

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if len(self._window) - self._at < _LOOKAHEAD:
            self._fill()
        return pattern.match(self._window, self._at, self._at + _LOOKAHEAD)

    def _move(self, to: int) -> None:
        self.line += self._window.count("\n", self._at, to)
        self._at = to

    def enter(self, pattern: re.Pattern[str]) -> bool:
        """Step over `pattern` if it comes next."""
        if match := self._match(pattern):
            self._move(match.end())
        return bool(match and match[0])

    def skip_gap(self) -> bool:
        """Move to the next value, if there is one."""
        if self._window.startswith("\n{", self._at):
            self._at, self.line, self.indent = self._at + 1, self.line + 1, 0
            return True
        while (gap := self._match(_GAP)) and gap[0]:
            if "\n" in gap[0]:
                self.indent = len(gap[0].rpartition("\n")[2])
            self._move(gap.end())
        return self._at < len(self._window)

    def whole_line(self) -> object:
        """The next value, if it is an ordinary object that fills the rest of its line."""
        if len(self._window) - self._at < _CHUNK:
            self._fill()
        end = self._window.find("\n", self._at, self._at + limits.MAX_LINE_CHARS)
        value = json_lines.ordinary_object(self._window[self._at : end]) if end > 0 else None
        if value is not None:
            self._at, self._failures = end, 0
        return value

    def decode(self) -> object:
        """The next value. On failure the position stays where it was."""
        self._failures += 1
        value, end = self._parse()
        if end - self._at > limits.MAX_LINE_CHARS:
            raise _too_long()
        brackets = self._window.count("{", self._at, end) + self._window.count("[", self._at, end)
        if brackets > limits.MAX_JSON_DEPTH and _too_deep(value):
            raise UnreadableError(_TOO_DEEP)
        if not isinstance(value, dict | list) and self._window[end : end + 1] not in "\n,]":
            raise UnreadableError("not a JSON object; correct or remove the line")
        self._failures = 0
        self._move(end)
        return value

    def _parse(self) -> tuple[object, int]:
        while True:
            try:
                return _DECODER.raw_decode(self._window, self._at)
            except json.JSONDecodeError as error:
                # A fault at the window's edge may only mean that the value goes on beyond it.
                at_edge = error.msg.startswith("Unterminated") or error.pos > len(self._window) - 10
                if at_edge and len(self._window) - self._at > limits.MAX_LINE_CHARS:
                    raise _too_long() from None
                if not (at_edge and self._fill()):
                    raise self._invalid(error) from None
            except RecursionError:
                raise UnreadableError(_TOO_DEEP) from None
            except ValueError:
                raise UnreadableError("holds a number too long to read; remove it") from None

    def _invalid(self, error: json.JSONDecodeError) -> UnreadableError:
        if error.msg.startswith("Unterminated") or error.pos == len(self._window):
            return UnreadableError("the JSON is cut short; download or export the file again")
        problem = error.msg.removesuffix(" at").lower()
        line = self.line + self._window.count("\n", self._at, error.pos)
        where = f", near line {line}" if line > self.line + 1 else ""
        return UnreadableError(f"not valid JSON ({problem}{where}); correct or remove it")

    def skip_broken(self, indent: int) -> None:
        """Pass a value that failed, so that objects nested in it are not taken for papers."""
        if self._failures >= limits.MAX_BAD_LINES and not self._is_patient:
            raise UnreadableError(
                f"{limits.MAX_BAD_LINES:,} lines in a row are not JSON, so the rest was not read; "
                "check that this is the right file"
            )
        spread_out = self._match(_SPREAD_OUT)
        self._skip_line()
        inside = re.compile(rf'\n(?:[ \t]{{{indent + 1}}}|[ \t]*["\n])')
        while spread_out and self._match(inside):
            self._move(self._at + 1)
            self._skip_line()
        if spread_out:
            self.enter(_CLOSING_BRACE)

    def _skip_line(self) -> None:
        while (end := self._window.find("\n", self._at)) < 0:
            self._at = len(self._window)
            if not self._fill():
                return
        self._at = end


def _too_long() -> UnreadableError:
    return UnreadableError(
        f"longer than {limits.MAX_LINE_CHARS:,} characters; put each paper on a line of its own"
    )


def _too_deep(value: object) -> bool:
    level = [value]
    for _ in range(limits.MAX_JSON_DEPTH):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if type(child) is dict or type(child) is list
        ]
        if not level:
            return False
    return True
