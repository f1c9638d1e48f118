"""The classifier of a half-labelled table or network."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from . import _core
from ._arrays import refuse_masks
from ._core import FILL_OPTIONS
from ._table_base import PartialColumn, TableClassifier, partial_column


class _LaterModel:
    """Trains a model when it is first needed. A pickle holds the model, and so none of the training rows."""

    def __init__(self, train: Callable[[], _core.TableModel] | None) -> None:
        self._train = train
        self._model: _core.TableModel | None = None

    def get(self) -> _core.TableModel:
        if (train := self._train) is not None:
            self._model, self._train = train(), None
        if self._model is None:
            raise ValueError("a network with no feature columns cannot label new rows; see transduction_")
        return self._model

    def __getstate__(self) -> dict[str, Any]:
        return {"_train": None, "_model": self.get() if self._train else self._model}


def _is_minus_one(labels: NDArray[Any]) -> NDArray[np.bool_]:
    """Among strings, NumPy makes "-1" of -1."""
    return np.array([str(label) in ("-1", "-1.0") for label in labels.tolist()], dtype=bool)


def _without_minus_ones(labels: NDArray[Any], present: NDArray[np.bool_]) -> PartialColumn:
    kept = ~_is_minus_one(labels)
    present[present] = kept
    return labels[kept], present


def _links(adjacency: Any, rows: int, index: Any) -> sparse.coo_matrix:
    if hasattr(adjacency, "nodes"):
        import networkx

        named = index is not None and set(index) == set(adjacency)
        adjacency = networkx.to_scipy_sparse_array(adjacency, list(index) if named else None)
    refuse_masks(adjacency=adjacency)
    links = sparse.coo_matrix((rows, rows) if adjacency is None else adjacency, copy=True)
    if links.shape != (rows, rows):
        raise ValueError(f"adjacency must have the shape {(rows, rows)}, not {links.shape}")
    links.sum_duplicates()
    return links


@dataclass(kw_only=True, eq=False, repr=False)
class SemiSupervisedClassifier(TableClassifier, options=FILL_OPTIONS):
    """Gives a class to every row of a table, or node of a network, from the few that have one.

    After `fit`, `transduction_` has the class of every row, `label_distributions_` its probabilities, and
    `validation_` the error on hidden labels. New rows are labelled by an ordinary classifier, which is
    trained on the filled table when it is first used. Bad input raises `ValueError`.
    """

    loss: str = FILL_OPTIONS["loss"]
    graph: str | None = FILL_OPTIONS["graph"]
    features: str | None = FILL_OPTIONS["features"]
    lambda_: float | None = FILL_OPTIONS["lambda_"]
    neighbours: int = FILL_OPTIONS["neighbours"]
    seed: int = FILL_OPTIONS["seed"]

    def fit(
        self, X: Any, y: Any, adjacency: Any = None, groups: ArrayLike | None = None
    ) -> SemiSupervisedClassifier:
        """Fills in y, where -1, NaN, None or a mask marks an unlabelled row. Returns the estimator.

        `adjacency` links the rows: a square matrix of weights, dense or sparse, or a networkx graph. With
        links, X may be None. Rows with the same value in `groups` are hidden together in every estimate.
        The cost is a search for each row's neighbours, and cuts of their graph for each estimate.
        """
        has_features = adjacency is None or (X is not None and np.shape(X)[-1] > 0)
        rows = self._training_rows(X if has_features else np.zeros((len(y), 1)), y)
        if not has_features:
            rows, self.n_features_in_ = rows[:, :0], 0
        labels, present = partial_column(y)
        if _is_minus_one(labels).any() and len(set(labels.tolist())) == 2:
            warnings.warn("y holds only -1 and one other value, so -1 is taken as a class", stacklevel=2)
        else:
            labels, present = _without_minus_ones(labels, present)
        target = self._learn_classes(labels, getattr(y, "name", None))
        data = self._dataset(rows, self._placed(labels, present), [target], groups)

        index = next((given.index for given in (y, X) if hasattr(given, "iloc")), None)
        links = _links(adjacency, len(present), index)
        edges = np.column_stack([links.row, links.col])
        filling = data.fill(edges, links.data, self.get_params(), self._threads())
        result = filling.column
        self.transduction_ = self._named(result["of_row"])
        chances = result["probabilities"]
        self.label_distributions_ = None if chances is None else chances[:, self._places]
        reported = ("validated", "validation_error", "constant_error", "beats_constant", "used_links")
        self.validation_ = {name: result[name] for name in reported}
        self._fitted = _LaterModel(partial(filling.train, self._threads()) if has_features else None)
        return self

    @property
    def _model(self) -> Any:
        return self._fitted.get()

    def _has_probabilities(self) -> bool:
        return getattr(self, "n_features_in_", 1) > 0

    def _new_rows(self, X: Any) -> Any:
        if self.__sklearn_is_fitted__():
            self._fitted.get()  # says that there is no model before anything is said of X's columns
        return super()._new_rows(X)

    def _labelled(self, y: Any) -> PartialColumn:
        labels, present = partial_column(y)
        is_a_class = _is_minus_one(self.classes_).any()
        return (labels, present) if is_a_class else _without_minus_ones(labels, present)
