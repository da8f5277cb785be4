"""Examples that are written as calls, in code or among words."""

import ast
import re
import textwrap
from collections import Counter
from itertools import takewhile
from typing import Any

from citeweave.coding.reading._checks import Checks
from citeweave.coding.reading._found import Found
from citeweave.coding.reading._scanning import (
    expression,
    leading_value,
    outside_brackets,
    parse_module,
)
from citeweave.coding.reading._signature import Signature
from citeweave.coding.task import Parameter
from citeweave.coding.values import arguments_of
from citeweave.core.errors import InputError

_STATEMENT = re.compile(r"^[ \t#]*(>>>|(?=assert\b|self\.assert|\w+ = ))", re.M)
_SHOWN = re.compile(r"(?:\n(?![ \t#]*(?:>>>|```|~~~|\"{3}|'{3}|\n|\Z))[^\n]*)*")
_CONTINUED = re.compile(r"(?:\n[ \t#]*\.\.\.(?: [^\n]*)?(?=\n|\Z))*")
_LINK = re.compile(
    r"""\)?[`*]*,?\s*+
    (?:(?:\#|//)?[ \t]*+
       (?:=+>|-+>|[➞→⇒⟶➔➜⟹↦]|={1,3}|[:|]|(?i:
          (?:(?:should|must|will|would|shall|to)\s+)?
          (?:returns?|gives?|yields?|produces?|outputs?|equals?|evaluates?\s+to|results?(?:\s+in)?
            |expected(?:\s+output)?|is\s+equal\s+to|is|be)\b:?))
     |\#|//)
    \s*(?:\*\*)?`?""",
    re.X,
)
_CALL = re.compile(r"(?<![\w$\\])(?<!def )([A-Za-z_]\w*)\(")
_BUILT_IN = frozenset(
    "print len abs round sorted list set tuple dict str int float max min sum range O".split()  # noqa: SIM905
)


def read_calls(text: str, signature: Signature, found: Found) -> None:
    checks, place = Checks(signature, found), 0
    for opening in _STATEMENT.finditer(text):
        if opening.start() < place:
            continue
        source, shown, end = _statement(text, opening)
        is_ours = opening[1] or re.search(rf"\b(candidate|{signature.name})\(|^\w+ = ", source)
        if (is_ours or checks.names) and parse_module(source) and not _is_answered(source, shown):
            _read_mentions(text[place : opening.start()], signature, found, checks.names)
            checks.read(source, shown)
            place = end
        elif opening[1] and f"{signature.name}(" not in source:
            with found.reading(source):
                raise InputError("It is not Python.")
    _read_mentions(text[place:], signature, found, checks.names)


def most_called(text: str) -> str | None:
    """The name that is most often shown with a result."""
    names: Counter[str] = Counter()
    for call in list(_CALL.finditer(text))[:2000]:
        if call[1] in _BUILT_IN:
            continue
        end = next(outside_brackets(text, call.end() - 1), call.end())
        line = text[text.rfind("\n", 0, call.start()) + 1 : call.start()]
        try:
            _arguments(text[call.end() - 1 : end], [], {})
            if not re.search(r">>>|\bassert", line):
                _result(text, end, {})
        except InputError:
            continue
        names[call[1]] += 1
    return names.most_common(1)[0][0] if names else None


def _statement(text: str, opening: re.Match[str]) -> tuple[str, str, int]:
    """Its source, what a doctest shows after it, and where the source ends."""
    start = opening.end()
    end = _end_of_line(text, start)
    if opening[1] and (more := _CONTINUED.match(text, end)) and more[0]:
        end = more.end()
    else:
        end = _end_of_line(text, max(outside_brackets(text, start), default=start))
    source = re.sub(r"\n[ \t#]*\.\.\. ?", "\n", text[start:end]).strip()
    after = _SHOWN.match(text, end) if opening[1] else None
    margin = "\n" + opening[0][: len(opening[0]) - len(opening[0].lstrip())]
    lines = re.findall(r"\n.*", after[0] if after else "")
    shown = "".join(takewhile(lambda line: line.startswith(margin), lines))
    if "#" in opening[0]:
        shown = re.sub(r"\n[ \t]*#", "\n", shown)
    return source, textwrap.dedent(shown), end


def _end_of_line(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def _is_answered(source: str, shown: str) -> bool:
    """A doctest whose result is in a comment reads as prose does."""
    is_bare_call = re.match(r"[\w.]+\(.*\) *#(?! *doctest)", source) and "==" not in source
    return bool(is_bare_call) and not shown.strip()


def _read_mentions(text: str, signature: Signature, found: Found, names: dict[str, Any]) -> None:
    own = {parameter.name for parameter in signature.parameters} | {"self"}
    for call in re.finditer(rf"(?<!\w)(?<!def ){signature.name} ?(?=\()", text):
        end = next(outside_brackets(text, call.end()), call.end())
        brackets = text[call.end() : end]
        words = set(re.findall(r"[A-Za-z_]\w*", re.sub(r"""(["']).*?\1|\w+ *=""", "", brackets)))
        is_formula = words & own - names.keys() or re.fullmatch(
            r"\(\s*(\.\.\.|[nkix])\s*\)", brackets
        )
        if is_formula or (brackets == "()" and own != {"self"}):
            continue
        if call[0].endswith(" ") and not _LINK.match(text, end):
            continue
        with found.reading(text[call.start() : _end_of_line(text, end)]):
            found.add(_arguments(brackets, signature.parameters, names), _result(text, end, names))


def _arguments(
    brackets: str, parameters: list[Parameter], names: dict[str, Any]
) -> tuple[Any, ...]:
    call = expression(f"_{brackets}") if brackets else None
    if not isinstance(call, ast.Call):
        raise InputError("Its brackets do not close.")
    return arguments_of(call, parameters, names)


def _result(text: str, end: int, names: dict[str, Any]) -> Any:
    if link := _LINK.match(text, end):
        return leading_value(text, link.end(), names)
    raise InputError("No result follows it. Write it as f(1) == 2.")
