"""The lineage figure for Markdown: drawn in characters, and as Mermaid."""

import re

from citeweave.core.papers import RETRACTED
from citeweave.export.labels import byline, shortened, title_of, wrapped
from citeweave.export.lanes import Lanes
from citeweave.export.review._content import Station

_COLUMNS = 76
_LEAST_LABEL = 40
# By whether the line goes on downwards, to the left and to the right.
_JUNCTIONS = {
    (True, False, False): "│",
    (True, False, True): "├",
    (True, True, False): "┤",
    (True, True, True): "┼",
    (False, False, True): "╰",
    (False, True, False): "╯",
    (False, True, True): "┴",
}


def drawing(stations: list[Station], lanes: Lanes) -> str:
    """Every line starts with a year or spaces, so no title can close the fence."""
    room = max(_COLUMNS - 8 - 2 * lanes.width, _LEAST_LABEL)
    lines = []
    for row, (number, paper, year) in enumerate(stations):
        name = f"[{number}] {_bracketless(byline(paper))}".strip()
        name += f" {RETRACTED}" * paper.retracted
        lines.append(f"{year:<4}  {_junctions(lanes, row)}  {name}")
        title = shortened(_bracketless(title_of(paper)), room)
        going_on = {lanes.lane[above] for above in range(row + 1) if lanes.last_row(above) > row}
        trunks = " ".join("│" if lane in going_on else " " for lane in range(lanes.width))
        lines.append(f"{'':<4}  {trunks}  {title}")
    return "\n".join(["```text", *lines, "```"])


def _junctions(lanes: Lanes, row: int) -> str:
    own = lanes.lane[row]
    joining = {lanes.lane[above] for above, below in lanes.links if below == row}
    passing = {lanes.lane[above] for above in range(row) if lanes.last_row(above) > row}
    left, right = min(joining | {own}), max(joining | {own})
    cells = []
    for lane in range(lanes.width):
        if lane == own:
            mark = "●"
        elif lane in joining:
            mark = _JUNCTIONS[lane in passing, lane > left, lane < right]
        else:
            mark = "│" if lane in passing else "─" if left < lane < right else " "
        cells.append(mark + ("─" if left <= lane < right else " "))
    return "".join(cells)[:-1]


def _bracketless(text: str) -> str:
    """Nothing can be escaped in a code block, and a title's own [1] would pass for a citation."""
    return text.replace("[", "(").replace("]", ")")


def mermaid(stations: list[Station], lanes: Lanes) -> str:
    lines = ["```mermaid", "flowchart TD"]
    for number, paper, _ in stations:
        name = " ".join(filter(None, [f"[{number}]", byline(paper), str(paper.year or "")]))
        label = [name, *[RETRACTED] * paper.retracted, *wrapped(title_of(paper), 28, 2)]
        lines.append(f'  p{number}["{"<br>".join(map(_entities, label))}"]')
    lines += [f"  p{stations[a].number} --> p{stations[b].number}" for a, b in lanes.links]
    return "\n".join([*lines, "```"])


def _entities(text: str) -> str:
    """Only letters, digits and spaces reach Mermaid's parser."""
    return re.sub(r"[^A-Za-z0-9 ]", lambda found: f"#{ord(found[0])};", text)
