"""Examples that are written as an input and an output, as on the sites of judges."""

import ast
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from citeweave.coding.reading._found import Found
from citeweave.coding.reading._pairs import by_arrows, in_sentences, tabulated
from citeweave.coding.reading._scanning import expression, leading_value, outside_brackets
from citeweave.coding.reading._signature import Signature
from citeweave.coding.values import arguments_of
from citeweave.core.errors import InputError

_LABEL = re.compile(
    r"""^[ \t\#*>_=-]*(?:\d+\.[ ]*)?(?:Example[ ]*\d*[ ]*[:.][* ]*)?
    (?P<marked>(?:sample|example|test|expected)[ _]*\#?\d*[ ]*)?
    (?P<side>input|output|stdin|stdout)(?:[ ]*\(?(?:\#|no\.?[ ]*)?(?P<number>\d+)\)?)?
    (?:[ ]*(?:copy)?[ \t*_=\#-]*$|[*_ ]*:(?:\*\*|__)?(?:[-=]{3,}$)?)[ \t]*
    (?:\n[-=]{3,}[ ]*$)?(?:\nCopy$)?""",
    re.I | re.M | re.X,
)
_EXAMPLES = re.compile(
    r"^[^\w\n]*(for )?(example|sample)s?( tests?| cases?)?[^a-z\n]*$", re.I | re.M
)
_HEADING = re.compile(
    r"^[ \t]*(#+ +[A-Za-z]{2}|-{3,} ?[A-Za-z]|```|~~~|def \w+\(|"
    r"[-*_>\d. ]*(?i:explanation|notes?|examples?|"
    r"samples?|constraints?|hints?|follow[- ]up|scoring|test case)\b[^a-z\n]*(:|$))",
    re.M,
)
_FENCED = re.compile(r"\s*?^([ \t]*)(```|~~~)[^\n]*\n(.*?)^[ \t]*\2", re.M | re.S)
_SPECIFYING = re.compile(
    r"\b(lines?|contains?|consists?|print|output|integers?|numbers?|strings?|given|returns?|the)\b",
    re.I,
)
_SENTENCE = re.compile(r"[A-Za-z]+,? [A-Za-z]+,? [A-Za-z]+|^\[Image\]|^\s*([-*_])\1\1+\s*$")
_IN_WORDS = re.compile(
    r"\b[Ff]or +(\w+ *=[^\n]{1,500}?),? +the +(?:output|result) +(?:should|will|must) +be:? *"
)
_MOST_ARGUMENTS = 50
_NAMED = re.compile(r"\s*`?([A-Za-z_]\w*) *[=:](?!=)")


def blocks_in(text: str, found: Found) -> list[tuple[str, str]]:
    """Each input with its output, as written."""
    pairs = [*_headed(text, found), *tabulated(text)] or in_sentences(text)
    return [(_trimmed(input), _trimmed(output)) for input, output in pairs]


def _trimmed(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.split("\n"))


def _headed(text: str, found: Found) -> Iterator[tuple[str, str]]:
    """Sections that only describe the input and the output are passed over."""
    labels = list(_LABEL.finditer(text))
    ends = [label.start() for label in labels[1:]] + [len(text)]
    sections = [(label, text[label.end() : end]) for label, end in zip(labels, ends, strict=False)]
    heading, has_been_described = _EXAMPLES.search(text), False
    for (label, body), (following, answer) in pairwise([*sections, (None, "")]):
        if label is None or "in" not in label["side"].lower():
            continue
        is_late = bool(heading and heading.start() <= label.start())
        is_marked = label["marked"] or label["number"]
        if following is None or "out" not in following["side"].lower():
            if (is_marked or is_late) and not any(in_sentences(label[0] + body)):
                with found.reading(label[0] + body):
                    raise InputError("No output follows it.")
            continue
        is_described = (all if is_late else any)(map(_describes, (body, answer)))
        if is_marked or not is_described or (is_late and has_been_described):
            yield _content(body, is_output=False), _content(answer, is_output=True)
        else:
            has_been_described = True


def _describes(body: str) -> bool:
    opening = body.strip().partition("\n")[0]
    is_value = re.match(r"""[`~\[({"']|\w+ *= """, opening)
    return not is_value and len(opening.split()) >= 2 and bool(_SPECIFYING.search(opening))


def _content(body: str, *, is_output: bool) -> str:
    if fenced := _FENCED.match(body):
        return re.sub(f"(?m)^{fenced[1]}", "", fenced[3]).rstrip("\n")
    if heading := _HEADING.search(body, 1):
        body = body[: heading.start()]
    first, _, rest = body.partition("\n")
    text = f"{first}\n{textwrap.dedent(rest)}".strip("\n")
    if is_output:
        kept, *others = re.split(r"\n\s*\n", text)
        for paragraph in others:
            if _SENTENCE.search(paragraph):
                break
            kept += f"\n\n{paragraph}"
        text = textwrap.dedent(kept)
    return re.sub(r"(?m)^`(.*)`[ .]*$", r"\1", text).rstrip()


def parameters_named(input: str) -> list[str] | None:
    """The names in `nums = [1, 2], target = 3`. None if it is no list of arguments at all."""
    try:
        return [each.arg for each in _call(input).keywords if each.arg]
    except InputError:
        return None


def read_as_calls(
    text: str, blocks: list[tuple[str, str]], signature: Signature, found: Found
) -> None:
    in_words = [(match[1], text[match.end() :][:5000]) for match in _IN_WORDS.finditer(text)]
    pairs = blocks + in_words
    for input, output in pairs if pairs or found.examples else by_arrows(text):
        if f"{signature.name}(" in input:
            continue  # It is read as a call.
        with found.reading(f"{input} gives {output.partition(chr(10))[0]}"):
            found.add(_arguments(input, signature), leading_value(output.lstrip("`")))


def _arguments(input: str, signature: Signature) -> tuple[Any, ...]:
    call = _call(input)
    own = {parameter.name for parameter in signature.parameters}
    if not own.issuperset(each.arg for each in call.keywords):  # Prose often renames them.
        call.args, call.keywords = call.args + [each.value for each in call.keywords], []
    return arguments_of(call, signature.parameters)


def _call(input: str) -> ast.Call:
    """Arguments come between commas or on lines of their own, and may have names."""
    pieces: list[str] = []
    rest = input.strip()
    while rest and len(pieces) < _MOST_ARGUMENTS:
        if named := _NAMED.match(rest):
            rest = f"{named[1]}={rest[named.end() :].lstrip()}"
        end = max(outside_brackets(rest), default=len(rest))
        pieces.append(rest[:end].replace("`", "").rstrip(",; "))
        rest = rest[end:].lstrip()
    with suppress(InputError):
        if isinstance(call := expression(f"_({', '.join(pieces)})"), ast.Call) and not rest:
            return call
    raise InputError("Its input is not a list of Python literals.")
