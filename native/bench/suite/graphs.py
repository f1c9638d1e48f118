"""Generated graphs with listed edges, as the named arrays that ../graph.hpp reads."""

import shutil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.spatial import KDTree  # type: ignore[import]

Arrays = dict[str, Any]


def save(arrays: Arrays, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, values in arrays.items():
        kind = float if np.asarray(values).dtype.kind == "f" else np.int32
        np.save(folder / name, np.ascontiguousarray(values, kind))


def network(unary: Any, tails: Any, heads: Any, capacities: Any, reverse: Any = 0) -> Arrays:
    """Capacities become multiples of 2^-16, so that sums are exact and no solver's tolerance matters."""
    def rounded(values: Any) -> Any:
        return np.round(values * 2.0**16) / 2**16

    tails, heads, capacities, reverse = np.broadcast_arrays(tails, heads, capacities, reverse)
    return {"unary": rounded(unary).ravel(), "ends": np.column_stack([tails.ravel(), heads.ravel()]),
            "capacities": rounded(capacities).ravel(), "reverse": rounded(reverse).ravel()}


def undirected(unary: Any, tails: Any, heads: Any, weights: Any) -> Arrays:
    return network(unary, tails, heads, weights, weights)


def batch(graphs: list[Arrays]) -> Arrays:
    joined = {name: np.concatenate([graph[name] for graph in graphs]) for name in graphs[0]}
    return joined | {"edge_counts": [len(graph["ends"]) for graph in graphs]}


def labels(random: Generator, nodes: int, degree: int, count: int) -> Arrays:
    """Pairs are joined at random. A node has about `degree` edges, whose weights sum to about 1.5."""
    later, earlier = np.tril_indices(nodes, -1)

    def draw() -> Arrays:
        joined = random.random(len(later)) < degree / (nodes - 1)
        weights = random.uniform(0, 3 / degree, joined.sum())
        return undirected(random.normal(-0.3, 1.5, nodes), earlier[joined], later[joined], weights)

    return batch([draw() for _ in range(count)])


def neighbours(random: Generator, nodes: int, known: float, strength: float, count: int = 1) -> Arrays:
    """Points of two interlocking classes in random order, each joined to its ten nearest.

    A share has a known label. The others have a noisy classifier's output, times `strength`.
    """
    def draw() -> Arrays:
        points = random.random((nodes, 3)) * (8, 1, 1)
        margin = np.sin(3 * points[:, 0]) + 3 * (points[:, 1] - 0.5) + random.normal(0, 0.5, nodes)
        is_known = random.random(nodes) < known
        unary = np.where(is_known, np.copysign(100, margin), strength * random.normal(margin))
        distances, nearest = KDTree(points).query(points, range(2, 12))
        similarities = np.exp(-np.square(distances / distances[:, -1:])) / 2
        ends = np.column_stack([np.arange(nodes).repeat(10), nearest.ravel()])
        pairs, pair_of = np.unique(np.sort(ends), axis=0, return_inverse=True)
        return undirected(unary, pairs[:, 0], pairs[:, 1], np.bincount(pair_of.ravel(), similarities.ravel()))

    return batch([draw() for _ in range(count)])


def neighbour_classes(random: Generator, nodes: int, classes: int, weight: int) -> Arrays:
    """The graph of `neighbours`, whose unaries are cut into classes and blurred by noise."""
    graph = neighbours(random, nodes, known=0, strength=1)
    offsets = graph["unary"][:, None] - np.linspace(-3, 3, classes)
    weights = np.round(weight * graph["capacities"])
    return graph | {"unary": -np.round(100 * abs(random.normal(offsets, 0.5))), "capacities": weights,
                    "reverse": weights, "pairwise": 1 - np.eye(classes)}


def frames(random: Generator, width: int, count: int) -> Arrays:
    """Goldfarb and Grigoriadis's RMF networks, from the first DIMACS challenge.

    Square frames of wide edges are each joined to the next by narrow arcs in a random order.
    """
    area = width * width
    wide = 1000 * area
    nodes = np.arange(count * area)
    unary = 3 * wide * ((nodes == 0) * 1 - (nodes == nodes[-1]))
    onward = random.permuted(nodes.reshape(count, area), axis=1).ravel() + area
    # A node has up to three links: to its right, below it, and into the next frame.
    heads = np.column_stack([nodes + 1, nodes + width, onward])
    exists = np.column_stack([nodes % width < width - 1, nodes % area < area - width, onward < len(nodes)])
    tails, link = np.nonzero(exists)
    capacities = np.where(link < 2, wide, random.integers(1, 1001, len(tails)))
    return network(unary, tails, heads[exists], capacities, np.where(link < 2, wide, 0))


def layers(random: Generator, count: int, width: int) -> Arrays:
    """The random level graphs of the same challenge: each node has three arcs into the next layer."""
    unary = np.zeros((count, width))
    unary[0], unary[-1] = 30000, -30000
    tails = np.arange((count - 1) * width).repeat(3)
    heads = (tails // width + 1) * width + random.integers(0, width, len(tails))
    return network(unary, tails, heads, random.integers(1, 10001, len(tails)))


def matching(random: Generator, half: int, degree: int) -> Arrays:
    """Its bipartite matchings: each node of the first half has arcs of capacity 1 into the second."""
    heads = half + random.integers(0, half, (degree, half))
    return network(np.repeat([1, -1], half), np.arange(half), heads, 1)


def path(_: Generator, nodes: int) -> Arrays:
    """A path from the source, whose every node drains a little to the sink."""
    unary = np.append(2 * nodes, np.full(nodes - 1, -1))
    return network(unary, np.arange(nodes - 1), np.arange(1, nodes), 2 * nodes)


def chain(_: Generator, nodes: int) -> Arrays:
    """Strong edges in a row, with unaries that fall evenly from 1 to -1."""
    return undirected(np.linspace(1, -1, nodes), np.arange(nodes - 1), np.arange(1, nodes), nodes / 100)


def dimacs(_: Generator, file: Path) -> Arrays:
    """The arcs from the file's source and those to its sink become unaries."""
    lines = [line.split() for line in file.read_text().splitlines() if line.strip()]
    terminals = {words[2]: int(words[1]) - 1 for words in lines if words[0] == "n"}
    source, sink = terminals["s"], terminals["t"]
    arcs = np.array([words[1:] for words in lines if words[0] == "a"], int) - (1, 1, 0)
    tails, heads, capacities = arcs.T
    unary = np.zeros(arcs[:, :2].max() + 1)
    np.add.at(unary, heads, capacities * (tails == source))
    np.add.at(unary, tails, -capacities * (heads == sink))
    is_inner = ~np.isin(arcs[:, :2], [source, sink]).any(axis=1) & (tails != heads)
    return network(unary, *arcs[is_inner].T)


def with_known_nodes(random: Generator, graph: Arrays, rounds: int = 100, each: int = 10) -> Arrays:
    """Each round fixes a few random nodes to random labels, by unaries that outweigh any edges."""
    return graph | {"round_sizes": [each] * rounds, "added": random.choice([-1000, 1000], rounds * each),
                    "changed": random.integers(0, len(graph["unary"]), rounds * each)}
