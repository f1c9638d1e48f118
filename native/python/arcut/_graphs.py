"""Learning on the user's own graphs."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from . import _core
from ._arrays import filled, refuse_masks
from ._core import GRAPH_OPTIONS
from ._cuts import Labels
from ._estimator import Estimator


class Graph(NamedTuple):
    """A graph to learn from or to label. A plain tuple in this order will do.

    `node_features` has the shape (nodes, features), or (nodes, features, classes) where each class has its
    own. `edges` has a row of two nodes for each edge. `edge_features` has a row for each edge, never
    negative, and by default a single 1. `known` has the labels that prediction is given, and -1 elsewhere.
    """

    node_features: ArrayLike
    edges: ArrayLike
    edge_features: ArrayLike | None = None
    known: ArrayLike | None = None


Graphs = Sequence[Graph | tuple[ArrayLike, ...]]


def _example(graph: Graph, labels: ArrayLike | None) -> tuple[Any, ...]:
    refuse_masks(node_features=graph.node_features, edges=graph.edges, edge_features=graph.edge_features)
    nodes = np.asarray(graph.node_features)
    classes = 0
    if nodes.ndim == 3:
        count, features, classes = nodes.shape
        nodes = nodes.transpose(0, 2, 1).reshape(count, classes * features)
    edges = np.asarray(graph.edges)
    edge_features = np.ones((edges.size // 2, 1)) if graph.edge_features is None else graph.edge_features
    return nodes, classes, edges, edge_features, filled(graph.known, -1), filled(labels, -1)


def _examples(X: Graphs, y: Sequence[ArrayLike | None]) -> list[tuple[Any, ...]]:
    if len(X) != len(y):
        raise ValueError(f"X has {len(X)} graphs, but y has labels for {len(y)}")
    if not all(isinstance(graph, (tuple, list)) and 2 <= len(graph) <= 4 for graph in X):
        raise ValueError("X must be a list of graphs, each (node_features, edges[, edge_features[, known]])")
    return [_example(Graph._make([*graph, None, None][:4]), labels) for graph, labels in zip(X, y)]


@dataclass(kw_only=True, eq=False, repr=False)
class GraphClassifier(Estimator, options=GRAPH_OPTIONS, task="graphs"):
    """Labels the nodes of graphs, with one set of weights for all nodes and one for all edges.

    X is a list of `Graph`s. y has an array for each: a class from 0 for each node, or -1 for unknown.
    """

    loss: str = GRAPH_OPTIONS["loss"]
    lambda_: float | None = GRAPH_OPTIONS["lambda_"]
    mu: float | None = GRAPH_OPTIONS["mu"]
    edges: bool = GRAPH_OPTIONS["edges"]
    miss_cost: float = GRAPH_OPTIONS["miss_cost"]
    label_noise: float | tuple[float, float] | None = GRAPH_OPTIONS["label_noise"]
    gap: float = GRAPH_OPTIONS["gap"]
    max_passes: int = GRAPH_OPTIONS["max_passes"]
    classes: int = GRAPH_OPTIONS["classes"]

    def fit(self, X: Graphs, y: Sequence[ArrayLike]) -> "GraphClassifier":
        self._fitted = _core.train_graphs(_examples(X, y), self.get_params(), self._threads())
        self._warn_unless_converged()
        return self

    def predict(self, X: Graphs) -> list[Labels]:
        """The labels of each graph's nodes."""
        check_is_fitted(self)
        return list(self._model.predict(_examples(X, [None] * len(X)), self._threads()))

    def score(self, X: Graphs, y: Sequence[ArrayLike]) -> float:
        """The share of right answers, among the nodes that are labelled and not known."""
        check_is_fitted(self)
        return float(1 - self._model.error(_examples(X, y), self._threads()))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "GraphClassifier":
        """Reads a model file, from `save`, the command or the browser."""
        loaded = cls()
        loaded._fitted = _core.GraphModel(Path(path).read_bytes(), str(path))
        return loaded
