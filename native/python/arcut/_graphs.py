"""Learning on the user's own graphs, pictures and volumes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.validation import check_is_fitted

from . import _core
from ._arrays import by_cell, filled, refuse_masks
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


class Game(NamedTuple):
    """What a model makes of one example: the first arguments of `best_labelling`, `solve_game` and `loss`."""

    unary: NDArray[np.float64]
    edges: NDArray[np.int32]
    weights: NDArray[np.float64]


Graphs = Sequence[Graph | tuple[ArrayLike, ...]]
Arrays = Sequence[ArrayLike]
Self = TypeVar("Self", bound="_SharedWeights")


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


def _grid(features: ArrayLike, labels: ArrayLike | None, guide: ArrayLike | None) -> dict[str, Any]:
    refuse_masks(features=features, guides=guide)
    shape = np.shape(features)[:-1]
    if len(shape) not in (2, 3):
        raise ValueError("features must list pictures or volumes, each with a last axis of channels")
    if guide is not None and shape not in (np.shape(guide), np.shape(guide)[:-1]):
        raise ValueError(f"a guide must have the grid's shape {shape}, and perhaps a last axis of channels")
    return {
        "shape": shape,
        "features": np.ravel(features),
        "guide": None if guide is None else np.ravel(guide),
        "labels": by_cell(labels, shape, "labels"),
    }


def _grids(features: Arrays, labels: Arrays | None, guides: Arrays | None) -> list[dict[str, Any]]:
    others = [[None] * len(features) if given is None else given for given in (labels, guides)]
    if any(len(given) != len(features) for given in others):
        raise ValueError(f"labels and guides need an entry for each of the {len(features)} in features")
    return [_grid(*parts) for parts in zip(features, *others)]


def _game(fields: dict[str, Any]) -> Game:
    unary, edges = fields["unary"], fields["edges"].reshape(-1, 3)
    return Game(unary if unary.shape[1] > 1 else unary[:, 0], edges[:, :2].astype(np.int32), edges[:, 2])


@dataclass(kw_only=True, eq=False, repr=False)
class _SharedWeights(Estimator):
    """The options and the model of learning on graphs, of which grids are one kind."""

    loss: str = GRAPH_OPTIONS["loss"]
    lambda_: float | None = GRAPH_OPTIONS["lambda_"]
    mu: float | None = GRAPH_OPTIONS["mu"]
    edges: bool = GRAPH_OPTIONS["edges"]
    miss_cost: float = GRAPH_OPTIONS["miss_cost"]
    label_noise: float | tuple[float, float] | None = GRAPH_OPTIONS["label_noise"]
    gap: float = GRAPH_OPTIONS["gap"]
    max_passes: int = GRAPH_OPTIONS["max_passes"]
    classes: int = GRAPH_OPTIONS["classes"]

    @classmethod
    def load(cls: type[Self], path: str | PathLike[str]) -> Self:
        """A fitted estimator from a model file of graphs, saved by `save`, the command or JavaScript."""
        loaded = cls()
        loaded._keep_weights(_core.GraphModel(Path(path).read_bytes(), str(path)))
        return loaded

    def _keep_weights(self, model: _core.GraphModel) -> None:
        self._fitted = model
        fields = model.fields
        classes = fields["classes"]
        self.intercept_ = classes["intercepts"] if classes else fields["intercept"]
        self.node_weights_ = fields["weights"]["node"]
        if classes and not classes["shared"]:
            self.node_weights_ = self.node_weights_.reshape(len(self.intercept_), -1)
        self.edge_weights_ = fields["weights"]["edge"]

    def _ask(self, question: str, examples: list[Any]) -> Any:
        check_is_fitted(self)
        return getattr(self._model, question)(examples, self._threads())


class GraphClassifier(_SharedWeights, options=GRAPH_OPTIONS, task="graphs"):
    """Labels the nodes of graphs, with one set of weights for all nodes and one for all edges.

    X is a list of `Graph`s. y has an array for each: a class from 0 for each node, or -1 for unknown.
    Fitting sets `node_weights_`, `intercept_` and `edge_weights_`, in the units of the features.
    Bad input raises `ValueError`.
    """

    def fit(self, X: Graphs, y: Arrays) -> GraphClassifier:
        """Learns the weights and returns the estimator. With two classes, a pass takes two cuts a graph."""
        self._keep_weights(_core.train_graphs(_examples(X, y), self.get_params(), self._threads()))
        self._warn_unless_converged()
        return self

    def predict(self, X: Graphs) -> list[Labels]:
        """An array of labels for each graph, with one a node. It costs one `best_labelling` a graph."""
        return list(self._ask("predict", _examples(X, [None] * len(X))))

    def score(self, X: Graphs, y: Arrays) -> float:
        """The share of right answers, among the nodes that are labelled and not known."""
        return float(1 - self._ask("error", _examples(X, y)))

    def mend(self, X: Graphs, y: Arrays) -> list[Labels]:
        """The labels y, changed wherever the model plainly disagrees with them."""
        return list(self._ask("mend", _examples(X, y)))

    def games(self, X: Graphs) -> list[Game]:
        """The unaries and the edge weights that the model gives each graph."""
        return [_game(fields) for fields in self._ask("games", _examples(X, [None] * len(X)))]


class GridClassifier(_SharedWeights, options=GRAPH_OPTIONS, task="graphs"):
    """`GraphClassifier` for pictures and volumes, in which each cell is joined to its neighbours.

    `features` lists arrays shaped (height, width, channels) or (depth, height, width, channels), such as
    another classifier's log probabilities. `labels` has an array for each, with a class from 0 for each cell,
    or -1 for unknown. `guides` has a picture for each, at whose outlines a cut should cost less.
    """

    def fit(self, features: Arrays, labels: Arrays, guides: Arrays | None = None) -> GridClassifier:
        """Learns the weights and returns the estimator. With two classes, a pass takes two cuts a grid."""
        grids = _grids(features, labels, guides)
        self._keep_weights(_core.train_graphs(grids, self.get_params(), self._threads()))
        self._warn_unless_converged()
        return self

    def predict(self, features: Arrays, guides: Arrays | None = None) -> list[Labels]:
        """An array of labels in each grid's shape. It needs `guides` if `fit` had them."""
        return self._label("predict", _grids(features, None, guides))

    def score(self, features: Arrays, labels: Arrays, guides: Arrays | None = None) -> float:
        """The share of right answers, among the cells that are labelled."""
        return float(1 - self._ask("error", _grids(features, labels, guides)))

    def mend(self, features: Arrays, labels: Arrays, guides: Arrays | None = None) -> list[Labels]:
        """The labels, changed wherever the model plainly disagrees with them."""
        return self._label("mend", _grids(features, labels, guides))

    def games(self, features: Arrays, guides: Arrays | None = None) -> list[Game]:
        """Each grid as a graph, whose nodes are its cells in the order of `ravel`."""
        return [_game(fields) for fields in self._ask("games", _grids(features, None, guides))]

    def _label(self, question: str, grids: list[dict[str, Any]]) -> list[Labels]:
        return [labels.reshape(grid["shape"]) for labels, grid in zip(self._ask(question, grids), grids)]
