"""Papers and paragraphs as the properties of Neo4j's nodes, for the store and for bulk import."""

from collections.abc import Sequence
from typing import Any

from citeweave.core.papers import Paper
from citeweave.core.records import Mention, Paragraph
from citeweave.graph_store.protocol import CitingParagraph, fingerprint, turns_as_text, turns_from


def paper_node(key: int, paper: Paper, dossier: str) -> dict[str, Any]:
    # The id, DOI and title are for people who write their own Cypher.
    shown = paper.model_dump(include={"id", "doi", "title", "year", "stub", "references_known"})
    return shown | {
        "key": key,
        "fingerprint": fingerprint(paper),
        "paper": paper.model_dump_json(exclude_defaults=True),
        "dossier": dossier,
    }


def paragraph_node(position: int, paragraph: Paragraph) -> dict[str, Any]:
    return {
        "position": position,
        "section": paragraph.section,
        "text": paragraph.text,
        "page": paragraph.page,
        "turns": turns_as_text(paragraph),
    }


def paragraph_from(row: Sequence[Any]) -> CitingParagraph:
    citing, position, text, section, page, turns, listed = row
    mentions = tuple(
        Mention(cited, (*marker,), (*sentence,)) for _, cited, marker, sentence in sorted(listed)
    )
    paragraph = Paragraph(text, section, mentions, page, turns_from(turns))
    return CitingParagraph(citing, position, paragraph)
