"""Our Markdown as HTML, with each citation and each listed paper as a button.

Gradio's own renderer is never used: it would draw a paper's dollar signs as maths, and more.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

from citeweave.core.papers import Paper

_CITATION = re.compile(r"\[([1-9]\d{0,5})\](?!\()([.,;]?)")
_BUTTON = Markup(
    '<button type="button" class="cite" data-action="evidence" data-source="{source}" '
    'data-number="{number}" title="{label}" aria-label="Evidence for {number}: {label}">'
    "{number}</button>"
)
_FLAG = "⚠ Not verified"
_LONG_CELL = 60


def to_html(
    markdown: str, papers: Sequence[Paper] = (), source: str | None = None
) -> tuple[Markup, set[int]]:
    """The HTML, and the papers that it has buttons for. `source` names the answer to them."""
    context = {"papers": papers, "source": source, "reached": (reached := set[int]())}
    tokens = _PARSER.parse(markdown)
    _add_classes(tokens)
    if source:
        for item, text, number in _numbered_items(tokens):
            if 0 < number <= len(papers) and _names(text, papers[number - 1]):
                item.attrSet("class", "paper")
                text.children = [_citation(number), *(text.children or [])]
    return Markup(_PARSER.renderer.render(tokens, _PARSER.options, context)), reached


def _add_classes(tokens: list[Token]) -> None:
    for outer, text in pairwise(tokens):
        if outer.type == "td_open" and len(text.content) > _LONG_CELL:
            outer.attrSet("class", "long")
        for opening, words in pairwise(text.children or []):
            if opening.type == "strong_open" and words.content.startswith(_FLAG):
                opening.attrSet("class", "flag")


def _numbered_items(tokens: list[Token]) -> Iterator[tuple[Token, Token, int]]:
    for (item, _), (_, text) in pairwise(pairwise(tokens)):
        if item.type == "list_item_open" and item.info.isdigit() and text.type == "inline":
            yield item, text, int(item.info)


def _names(text: Token, paper: Paper) -> bool:
    """A numbered list may be of anything, so an item must show that it is about its paper."""
    shown = "".join(child.content for child in text.children or [])
    return " ".join(paper.title.rstrip(".").split() or [paper.id]) in shown


def _citation(number: int) -> Token:
    return Token("citation", "", 0, meta={"number": number, "mark": ""})


def _read_citation(state: StateInline, silent: bool) -> bool:
    """An escaped bracket never gets here: the rule for escapes has taken it."""
    if state.linkLevel or not (found := _CITATION.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("citation", "", 0).meta.update(number=int(found[1]), mark=found[2])
    state.pos = found.end()
    return True


def _write_citation(_: Any, tokens: Sequence[Token], at: int, options: Any, context: Any) -> str:
    number, mark, papers = tokens[at].meta["number"], tokens[at].meta["mark"], context["papers"]
    if not context["source"] or number > len(papers):
        return f"[{number}]{mark}"
    context["reached"].add(number)
    label = papers[number - 1].label
    button = _BUTTON.format(source=context["source"], number=number, label=label)
    # A line may otherwise break between a button and its full stop.
    return f'<span class="unbroken">{button}{mark}</span>' if mark else str(button)


def _write_link(renderer: Any, tokens: Sequence[Token], at: int, options: Any, context: Any) -> str:
    tokens[at].attrs.update(target="_blank", rel="noopener noreferrer")
    return str(renderer.renderToken(tokens, at, options, context))


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.startswith(("https://", "http://"))


_PARSER = _Parser("js-default").disable(["image", "reference"])
_PARSER.inline.ruler.before("link", "citation", _read_citation)
_PARSER.add_render_rule("citation", _write_citation)
_PARSER.add_render_rule("link_open", _write_link)
