"""The relations, written slowly and obviously on NetworkX, straight from the input lines."""

from collections import Counter
from functools import cache
from itertools import combinations, pairwise
from math import sqrt
from statistics import quantiles

import networkx as nx


def citation_graph(papers):
    """`papers` are (name, year, references). An edge runs from the citing to the cited paper."""
    graph = nx.DiGraph()
    for name, year, references in papers:
        graph.add_node(name, year=year, whole=references is not None)
        graph.add_edges_from((name, cited) for cited in references or () if cited != name)
    return graph


def year(graph, name):
    return graph.nodes[name].get("year") or 0


def disruption(graph, name):
    citers = set(graph.predecessors(name))
    cite_references = {other for cited in graph[name] for other in graph.predecessors(cited)}
    later = {other for other in cite_references if year(graph, other) > year(graph, name)}
    return len(citers - cite_references), len(citers & cite_references), len(later - citers)


def novelty(graph, name, history_to_round=10_000):
    """The 10th-percentile z-score, or None."""
    citers, chance = _before(graph, year(graph, name), history_to_round)
    known = [cited for cited in graph[name] if cited in citers]
    if len(known) < 3 or not chance:
        return None
    scores = []
    for one, other in combinations(known, 2):
        expected = len(citers[one]) * len(citers[other]) * chance
        scores.append((len(citers[one] & citers[other]) - expected) / sqrt(expected))
    return quantiles(scores, n=10, method="inclusive")[0]


@cache
def _before(graph, limit, history_to_round):
    earlier = [name for name in graph if 0 < year(graph, name) < limit]
    citers = {}
    for name in earlier:
        for cited in graph[name]:
            citers.setdefault(cited, set()).add(name)
    lengths = [graph.out_degree(name) for name in earlier]
    chance = sum(n * (n - 1) for n in lengths) / max(sum(lengths), 1) ** 2
    whole = sum(graph.nodes[name]["whole"] for name in earlier)
    return citers, float(f"{chance:.3g}") if whole >= history_to_round else chance


def co_mentions(graph, name):
    return Counter(c for citer in graph.predecessors(name) for c in graph[citer] if c != name)


def lineages(graph, origin, result, max_hops):
    """Every simple path, origin first."""
    near = nx.single_source_shortest_path_length(graph.reverse(copy=False), origin, max_hops)
    if result not in near:
        return []
    paths = nx.all_simple_paths(graph.subgraph(near).copy(), result, origin, cutoff=max_hops)
    return [path[::-1] for path in paths]


def is_in_order(graph, path):
    return all(
        year(graph, cited) <= year(graph, citing) or not year(graph, citing)
        for cited, citing in pairwise(path)
    )


def allowed_lineages(graph, one, other, max_hops):
    forward, backward = lineages(graph, one, other, max_hops), lineages(graph, other, one, max_hops)
    in_order = [[p for p in paths if is_in_order(graph, p)] for paths in (forward, backward)]
    return next((paths for paths in (*in_order, forward, backward) if paths), [])
