"""The lineage figure as SVG and as TikZ."""

from collections.abc import Iterator
from html import escape

from citeweave.core.papers import RETRACTED
from citeweave.export import tex
from citeweave.export.labels import byline, shortened, title_of, wrapped
from citeweave.export.lanes import Lanes
from citeweave.export.review._content import Station

# Okabe and Ito's, which colour-blind readers can tell apart.
_COLOURS = ("0072B2", "E69F00", "009E73", "CC79A7", "56B4E9", "D55E00")
_LEAST_LABEL = 24

# SVG, in pixels.
_YEARS, _LANE, _LINE, _CHARACTER, _RADIUS, _BEND, _HEAD = 52, 22, 17, 6.9, 5, 8, 7
# TikZ, in centimetres.
_TEX_WIDTH, _TEX_HEIGHT, _TEX_LANE, _TEX_ROW, _TEX_CHARACTER = 14.2, 20.5, 0.55, 1.05, 0.155


def svg(stations: list[Station], lanes: Lanes, *, width: int, title_lines: int) -> str:
    step = _LINE * (1 + title_lines) + 14
    dots = [(_YEARS + _LANE * lane, 16 + step * row) for row, lane in enumerate(lanes.lane)]
    left = _YEARS + _LANE * lanes.width - 4
    columns = max(int((width - left) / _CHARACTER), _LEAST_LABEL)
    width = max(width, int(left + columns * _CHARACTER))
    shapes = []
    for (_, _, year), (_, y) in zip(stations, dots, strict=True):
        if year:
            shapes.append(f'<path class="rule" d="M0 {y - 15}H{width}"/>')
            shapes.append(f'<text class="year" y="{y + 4}">{year}</text>')
    for above, below in _longest_first(lanes):
        shapes.extend(_svg_line(dots[above], dots[below], _colour(lanes, above)))
    for row, ((number, paper, _), (x, y)) in enumerate(zip(stations, dots, strict=True)):
        mark = f' <tspan class="retracted">{RETRACTED}</tspan>' * paper.retracted
        name = shortened(byline(paper), max(columns - 6 - 15 * paper.retracted, 8))
        shapes += [
            f'<a href="#ref-{number}"><title>{escape(paper.label)}</title>',
            f'<circle cx="{x}" cy="{y}" r="{_RADIUS}" fill="#{_colour(lanes, row)}"/>',
            f'<text class="name" x="{left}" y="{y + 4}">[{number}] {escape(name)}{mark}</text>',
            *(
                f'<text x="{left}" y="{y + 4 + _LINE * at}">{escape(line)}</text>'
                for at, line in enumerate(wrapped(title_of(paper), columns, title_lines), start=1)
            ),
            "</a>",
        ]
    opening = f'<svg viewBox="0 0 {width} {step * len(dots)}" aria-label="Lineage of the papers">'
    return "\n".join([opening, *shapes, "</svg>"])


def _svg_line(start: tuple[int, int], end: tuple[int, int], colour: str) -> Iterator[str]:
    (x, y), (to_x, to_y) = start, end
    if way := (to_x > x) - (to_x < x):
        base = to_x - way * (_RADIUS + _HEAD + 1)
        route = f"V{to_y - _BEND}q0 {_BEND} {way * _BEND} {_BEND}H{base}"
        head = f"M{base} {to_y - 4}v8l{way * _HEAD} -4z"
    else:
        base = to_y - _RADIUS - _HEAD - 1
        route, head = f"V{base}", f"M{x - 4} {base}h8l-4 {_HEAD}z"
    yield f'<path class="line" d="M{x} {y}{route}" stroke="#{colour}"/>'
    yield f'<path d="{head}" fill="#{colour}"/>'


def tikz(stations: list[Station], lanes: Lanes, keys: dict[int, str]) -> str:
    left = _TEX_LANE * lanes.width - 0.3
    columns = max(int((_TEX_WIDTH - left) / _TEX_CHARACTER), _LEAST_LABEL)
    scale = min(
        1,
        _TEX_HEIGHT / (_TEX_ROW * len(stations)),
        _TEX_WIDTH / (left + columns * _TEX_CHARACTER),
    )
    lines = [rf"\begin{{tikzpicture}}[scale={scale:.2f}, transform shape, font=\small, thick]"]
    lines += [rf"\definecolor{{lane{c}}}{{HTML}}{{{c}}}" for c in _COLOURS[: lanes.width]]
    for row, (number, paper, year) in enumerate(stations):
        x, y = _TEX_LANE * lanes.lane[row], -_TEX_ROW * row
        name = rf"\cite{{{keys[number]}}} \textbf{{{tex.escape(byline(paper))}}}"
        name += r" \retracted" * paper.retracted
        title = tex.escape(shortened(title_of(paper), columns))
        title = rf"\atmost{{{columns * _TEX_CHARACTER:.1f}cm}}{{\strut {title}}}"
        lines += [
            rf"\node[circle, fill=lane{_colour(lanes, row)}, inner sep=2.4pt] (p{row}) "
            rf"at ({x:.2f}, {y:.2f}) {{}};",
            rf"\node[anchor=base west] at ({left:.2f}, {y - 0.1:.2f}) {{{name}}};",
            rf"\node[anchor=base west] at ({left:.2f}, {y - 0.5:.2f}) {{{title}}};",
        ]
        if year:
            lines.append(rf"\node[anchor=base east, gray] at (-0.3, {y - 0.1:.2f}) {{{year}}};")
    for above, below in _longest_first(lanes):
        route = "--" if lanes.lane[above] == lanes.lane[below] else "|-"
        style = f"-stealth, rounded corners, lane{_colour(lanes, above)}"
        lines.append(rf"\draw[{style}] (p{above}) {route} (p{below});")
    return "\n".join([*lines, r"\end{tikzpicture}"])


def _longest_first(lanes: Lanes) -> list[tuple[int, int]]:
    """Where lines join, the one from the nearest lane is then on top."""
    return sorted(lanes.links, key=lambda link: -abs(lanes.lane[link[0]] - lanes.lane[link[1]]))


def _colour(lanes: Lanes, row: int) -> str:
    return _COLOURS[lanes.lane[row] % len(_COLOURS)]
