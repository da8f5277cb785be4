"""Inputs and outputs in tables and sentences, where no heading sets them apart."""

import re
import textwrap
from collections.abc import Iterator
from itertools import pairwise

_TABLE = re.compile(r"^ *\|(.*)\n[ |:-]*-[ |:-]*\n((?: *\|.*\n?)+)", re.M)
_OUTPUT_COLUMN = re.compile(r"\b(output|result|returns?|expected|stdout)\b", re.I)
_ARROW = r"(?:=+>|-+>|[➞→⇒⟶])"
_ON_ONE_LINE = re.compile(
    rf"""\binput(?::[* ]*|[ ]+(?=`))(?P<input>[^\n]{{1,500}}?)[ ]*(?:[,;|]|{_ARROW})?[* ]*
    (?:(?:gives|and|the|expected)[ ]+)*
    \boutput(?::[* ]*|[ ]+(?:is[ ]+)?(?=`))(?P<output>`[^`\n]*`|[^\n]+)""",
    re.I | re.X,
)
_CODE = re.compile(r"^```[^\n]*\n(.*?)^```|(?<=\n\n)((?:(?: {4}|\t)[^\n]*(?:\n|\Z))+)", re.M | re.S)
_LEADS_TO_OUTPUT = re.compile(r"\b(outputs?|prints?|gives?|produces?|answer)\b", re.I)
_LONGEST_LINK = 80
_VALUE = r"""`?(?:-?\d|[\[({"']|True\b|False\b|None\b|true\b|false\b)"""
_BY_ARROW = re.compile(rf"^ *(?:[-*•] +)?({_VALUE}[^\n]{{0,500}}?) *{_ARROW} *({_VALUE}.*)", re.M)


def tabulated(text: str) -> Iterator[tuple[str, str]]:
    """The columns before a table's output are its input."""
    for header, rows in _TABLE.findall(text):
        titles = header.split("|")
        column = next((n for n, title in enumerate(titles) if _OUTPUT_COLUMN.search(title)), 0)
        for row in rows.splitlines() if column else []:
            cells = [re.sub(r"<br ?/?>", "\n", cell).strip("` ") for cell in row.split("|")[1:]]
            yield "\n".join(cells[:column]), "".join(cells[column : column + 1])


def in_sentences(text: str) -> Iterator[tuple[str, str]]:
    """`Input: 1 2, Output: 3`, or two blocks of code with "should print" between them."""
    for match in _ON_ONE_LINE.finditer(text):
        yield match["input"].strip("` "), match["output"].strip("` ")
    for first, second in pairwise(_CODE.finditer(text)):
        link = text[first.end() : second.start()]
        is_linked = len(link) < _LONGEST_LINK and _LEADS_TO_OUTPUT.search(link)
        if is_linked and not re.search(r"(?i)\binput\b|def |>>>", link + first[0]):
            input, output = (textwrap.dedent(each[1] or each[2] or "") for each in (first, second))
            yield input.rstrip(), output.rstrip()


def by_arrows(text: str) -> list[tuple[str, str]]:
    """Lines such as `[1, 2] -> 3`."""
    return [(input.strip("`"), output) for input, output in _BY_ARROW.findall(text)]
