"""The sentences of a problem's words, and the Markdown tables among them."""

import re
from collections.abc import Container, Iterator
from itertools import pairwise

from citeweave.core.errors import InputError
from citeweave.core.sentences import split
from citeweave.core.tables import Table, identifier, table_from_rows, unused_name
from citeweave.core.text import clean

_ITEM = re.compile(r"\s*(?:[-*+•–]|\(?(?:\d{1,3}|[a-zA-Z])[.)])\s+")
_HEADING = re.compile(r"\s*#{1,6}\s")
_RULE = re.compile(r"\s*(?:[-=*_ ]{3,}|```\w*)$")
_UNDERLINE = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+")
_BAR = re.compile(r"(?<!\\)\|")
# A dollar sign before a digit is money.
_MATHS = re.compile(
    r"\$\$.{1,2000}?\$\$|\\\[.{1,2000}?\\\]|\\\(.{1,500}?\\\)|\$(?![\d\s])[^$]{1,300}(?<!\s)\$(?!\d)"
)
_LETTER_ENDS = re.compile(r"(?<=[ (][A-Z]\. )(?=[A-Z][a-z]+ [a-zA-Z\d$])|(?<=[。！？])")


def sentences_of(text: str) -> list[str]:
    return [sentence for passage in _passages(text) for sentence in _sentences(passage)]


def _passages(text: str) -> Iterator[str]:
    """Paragraphs, headings and list items, each as one line."""
    lines: list[str] = []
    in_maths = False
    for line in text.splitlines():
        is_break = not line.strip() or _RULE.match(line)
        is_alone = bool(_HEADING.match(line)) or "|" in line[:1]
        # A wrapped line is long, and mostly goes on in lower case.
        is_fresh = lines and len(lines[-1]) < 60 and not line.lstrip()[:1].islower()
        if not in_maths and (is_break or is_alone or is_fresh or _ITEM.match(line)):
            yield clean(" ".join(lines))
            lines = []
        if is_alone and not in_maths:
            yield clean(line).lstrip("# ")
        elif not is_break:
            lines.append(line)
        in_maths ^= bool((line.count("$$") + line.count("\\[") + line.count("\\]")) % 2)
        in_maths &= bool(line.strip())
    yield clean(" ".join(lines))


def _sentences(passage: str) -> list[str]:
    if _ITEM.match(passage):
        return [passage]
    masked = _MATHS.sub(lambda maths: "X" + "x" * (len(maths[0]) - 1), passage)
    sentences = []
    for start, end in split(masked):
        # In a problem, "product A." ends a sentence, where in a paper it would be an initial.
        cuts = [start, *(cut.start() for cut in _LETTER_ENDS.finditer(masked, start, end)), end]
        sentences += [passage[a:b].strip() for a, b in pairwise(cuts)]
    return [sentence for sentence in sentences if any(map(str.isalnum, sentence))]


def without_samples(description: str) -> str:
    """A table's description, less the picture of its format."""
    lines = description.splitlines()
    for start, end in reversed(list(_table_spans(lines))):
        rows = [_cells(line) for line in lines[start + 2 : end]]
        # Some such tables explain each column.
        told = [f"- {': '.join(row)}" for row in rows if any(c.count(" ") > 3 for c in row)]
        lines[start:end] = [lines[start].partition("|")[0], *told]
    return re.sub(r"(?im)\b(?:data )?format:\s*$", "", "\n".join(lines)).strip()


def lift_tables(
    text: str, place: str, taken: Container[str]
) -> tuple[str, dict[str, Table], list[str]]:
    """The text with a sentence in place of each Markdown table, the tables, and warnings."""
    lines = text.splitlines()
    kept: list[str] = []
    tables: dict[str, Table] = {}
    warnings, reached = [], 0
    for start, end in _table_spans(lines):
        kept += lines[reached:start]
        reached = end
        rows = [_cells(line) for line in [lines[start], *lines[start + 2 : end]]]
        above = next((line for line in reversed(kept) if line.strip()), "")
        is_title = _HEADING.match(above) and len(above.split()) < 6
        name = identifier(above.lower() if is_title else f"table {len(tables) + 1}")
        while name in taken or name in tables:
            name = unused_name(name + "_text" * (name in taken), tables)
        try:
            tables[name] = table_from_rows(name, rows, place, start + 2)
        except InputError as error:
            warnings.append(f"A table was left among the words. {error}")
            kept += lines[start:end]
            continue
        kept += ["", f"(The table {name} stands here.)", ""]
    warnings += [warning for table in tables.values() for warning in table.warnings]
    return "\n".join(kept + lines[reached:]), tables, warnings


def _table_spans(lines: list[str]) -> Iterator[tuple[int, int]]:
    end = 0
    for at, line in enumerate(lines):
        if at > end and "|" in lines[at - 1] and _UNDERLINE.fullmatch(line):
            end = at + 1
            while end < len(lines) and "|" in lines[end]:
                end += 1
            yield at - 1, end


def _cells(line: str) -> list[str]:
    cells = _BAR.split(line.strip().removeprefix("|").removesuffix("|"))
    plain = (re.sub(r"^(\*\*|`)(.*)\1$", r"\2", cell.strip()) for cell in cells)
    return [re.sub(r"\\([|$%*_])", r"\1", cell) for cell in plain]
