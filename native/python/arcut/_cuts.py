"""Cuts, games and flows on arrays."""

from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core

Labels = NDArray[np.signedinteger[Any]]


class Solution(NamedTuple):
    """A game's value lies between `lower` and `upper`, which meet for two classes."""

    lower: float
    upper: float
    converged: bool
    predictor: NDArray[np.float64]
    adversary: NDArray[np.float64]
    prediction: Labels


class Cut(NamedTuple):
    """A maximum flow's value, and the nodes on the source's side of the smallest minimum cut."""

    flow: float
    source_side: Labels


def best_labelling(
    unary: ArrayLike, edges: ArrayLike, weights: ArrayLike, *, known: ArrayLike | None = None
) -> Labels:
    """The labels that maximise their evidence, less the weights of the edges whose ends differ.

    `unary` has each node's evidence for label 1, or a row of each class's evidence. `edges` has a row of two
    nodes for each edge, and `weights` is one number or one an edge. `known` fixes labels, with -1 for a free
    node. Two classes are solved exactly, and more by alpha-expansion.
    """
    return _core.best_labelling(unary, edges, weights, known)


def solve_game(
    unary: ArrayLike,
    edges: ArrayLike,
    weights: ArrayLike,
    *,
    known: ArrayLike | None = None,
    miss_cost: float = 1,
    false_alarm_cost: float = 1,
) -> Solution:
    """The game between a predictor and an adversary, on a graph as `best_labelling` takes it.

    Each player's marginals have the shape of `unary`. The costs need a `unary` of one number a node.
    """
    found = _core.solve_game(unary, edges, weights, known, miss_cost, false_alarm_cost)
    return Solution(*(found[name] for name in Solution._fields))


def max_flow(edges: ArrayLike, capacities: ArrayLike, source: int, sink: int) -> Cut:
    """The maximum flow along directed edges, each a row (from, to) of nodes numbered from 0."""
    return Cut(**_core.max_flow(edges, capacities, source, sink))


def segment(photo: ArrayLike, strokes: ArrayLike, *, model: str | PathLike[str] | None = None) -> Labels:
    """Each pixel's class, from a few painted ones.

    `photo` is grey, RGB or RGBA, from 0 to 255. `strokes` has a class from 0 for each painted pixel, and -1
    for the rest. `model` is a file from `arcut train-segment`.
    """
    learned = None if model is None else _core.SegmentModel(Path(model).read_bytes(), str(model))
    return _core.segment(photo, strokes, learned)
