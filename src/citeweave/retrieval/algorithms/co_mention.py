"""Co-mention: which works are cited by the same papers as a target, or in the same paragraphs."""

from collections import defaultdict
from collections.abc import Iterable

from citeweave.graph_store.graph import CitationGraph
from citeweave.graph_store.protocol import CitingParagraph
from citeweave.retrieval.algorithms.spreading import Weights, links_to


def shared_citers(graph: CitationGraph, target: int) -> Weights:
    """The other works that the target's citers cite, each with how many of them do."""
    keys, counts = links_to(graph.cites, graph.citers(target))
    return Weights(keys[keys != target], counts[keys != target])


def shared_paragraphs(
    paragraphs: Iterable[CitingParagraph], target: int
) -> dict[int, list[CitingParagraph]]:
    """The paragraphs that mention the target, by each other work that they mention."""
    shared = defaultdict(list)
    for found in paragraphs:
        for key in {mention.reference for mention in found.paragraph.mentions} - {target}:
            shared[key].append(found)
    return dict(shared)
