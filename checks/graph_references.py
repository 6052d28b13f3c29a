"""Writes networkx's PageRank of the graphs in the unit test of `graph/pagerank.rs`."""

import json

import networkx as nx

from harness import ROOT

NODES = 300


def ranks(rarity: int) -> list[float]:
    graph = nx.empty_graph(NODES)
    linked = [node for node in graph if node % 50 != 7]
    pairs = ((a, b) for a in linked for b in linked if a < b and (a * b + a + b) % rarity == 0)
    graph.add_weighted_edges_from((a, b, 1 + (a + b) % 5) for a, b in pairs)
    found = nx.pagerank(graph, alpha=0.85, tol=1e-13, max_iter=1000)
    return [float(f"{found[node]:.6g}") for node in graph]


if __name__ == "__main__":
    references = [(rarity, ranks(rarity)) for rarity in (1, 61)]
    (ROOT / "subsumm-classical/tests/networkx.json").write_text(json.dumps(references) + "\n")
