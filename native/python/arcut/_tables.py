"""The classifiers of a table's rows."""

import re
import warnings
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.base import ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from . import _core
from ._arrays import filled, missing_labels, refuse_masks
from ._core import FILL_OPTIONS, TABLE_OPTIONS
from ._estimator import Estimator
from ._sklearn import Tags, validated_rows


def _label_matrix(y: Any) -> NDArray[Any]:
    """With -1 for NaN and for masked entries."""
    labels = np.asarray(y.toarray() if sparse.issparse(y) else filled(y, -1))
    if labels.dtype.kind in "biu":
        return labels
    numbers = labels.astype(float)
    return np.where(np.isnan(numbers), -1, numbers)


def _unlabelled(y: NDArray[Any]) -> NDArray[np.bool_]:
    """Among strings, NumPy makes "-1" of -1."""
    return np.array([str(label) in ("-1", "-1.0") for label in y.tolist()], dtype=bool)


def _partial_column(y: Any) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """The labels, and which of them are missing."""
    column = column_or_1d(np.asarray(y), warn=True)
    missing = missing_labels(y)
    if column.dtype == object and missing.any():
        # Without None, the labels are plain numbers or strings again.
        column = np.array(np.where(missing, -1, column).tolist())
    return column, missing


def _parsed(names: list[str]) -> NDArray[Any]:
    """A model file has only the names of its classes."""
    if all(re.fullmatch(r"0|-?[1-9][0-9]*", name) for name in names):
        return np.array([int(name) for name in names])
    if all(re.fullmatch(r"-?(0|[1-9][0-9]*)\.0", name) for name in names):
        return np.array([float(name) for name in names])
    return np.array([False, True] if names == ["False", "True"] else names)


class _TableClassifier(Tags, ClassifierMixin, Estimator):
    classes_: NDArray[Any]
    # The core orders classes as the command does. This has each of `classes_`'s place there, and is None for
    # a matrix of labels.
    _places: NDArray[np.intp] | None

    def predict(self, X: Any, known: ArrayLike | None = None) -> NDArray[Any]:
        """Each row's class, or its row of labels. `known` has labels to complete, with -1 or NaN to find."""
        answers = self._apply("predict", X, known)
        return answers.astype(self._label_type) if self._places is None else self._named(answers[:, 0])

    def decision_function(self, X: Any, known: ArrayLike | None = None) -> NDArray[np.float64]:
        """The log odds of each class or label; of two classes, those of the second. Above 0 means yes."""
        margins = self._apply("margins", X, known)
        if self._places is None:
            return margins
        if len(self._places) == 2:
            return margins[:, 0] if self._places[1] == 1 else -margins[:, 0]
        return margins[:, self._places]

    def predict_proba(self, X: Any, known: ArrayLike | None = None) -> NDArray[np.float64]:
        """The probability of each class or label."""
        chances = self._apply("probabilities", X, known)
        if self._places is None:
            return chances
        if len(self._places) == 2:
            chances = np.hstack([1 - chances, chances])
        return chances[:, self._places]

    def _apply(self, method: str, X: Any, known: ArrayLike | None) -> NDArray[Any]:
        check_is_fitted(self)
        if known is not None and self._places is not None:
            raise ValueError("known needs a model that was trained on a matrix of labels")
        given = None if known is None else _label_matrix(known)
        rows = validated_rows(self, X, reset=False)
        return np.asarray(getattr(self._model, method)(rows, given, self._threads()))

    def _named(self, places: NDArray[Any]) -> NDArray[Any]:
        assert self._places is not None
        return np.take(self.classes_[np.argsort(self._places)], places)

    def _rows(self, X: Any, y: Any) -> Any:
        """Begins a fit. Should that fail, no earlier model is left beside the new columns and classes."""
        self.__dict__.pop("_model", None)
        if y is None:
            raise ValueError(f"{type(self).__name__} requires y to be passed, but the target y is None")
        rows = validated_rows(self, X, reset=True)
        check_consistent_length(rows, y)
        return rows

    def _dataset(
        self, rows: Any, answers: NDArray[Any], targets: list[_core.Target], groups: ArrayLike | None
    ) -> _core.Dataset:
        names = []
        if groups is not None:
            names = np.where(missing_labels(groups), "", column_or_1d(groups).astype(str)).tolist()
        return _core.Dataset(rows, list(getattr(self, "feature_names_in_", [])), answers, targets, names)

    def _class_dataset(
        self, rows: Any, y: NDArray[Any], name: Any, blank: NDArray[Any], groups: ArrayLike | None
    ) -> _core.Dataset:
        labels = y[~blank]
        if labels.dtype == object and not any(isinstance(label, str) for label in labels):
            raise ValueError("Unknown label type: y holds objects that are not strings")
        check_classification_targets(labels)
        self.classes_, indices = np.unique(labels, return_inverse=True)
        if len(self.classes_) == 1:
            raise ValueError("y has only one class")
        target, places = _core.class_target(str(name or "y"), [str(value) for value in self.classes_])
        if sorted(places) != list(range(len(places))):
            raise ValueError("each class needs a name of its own, which is not empty")
        self._places = np.array(places, dtype=np.intp)
        answers = np.full(len(y), -1)
        answers[~blank] = self._places[indices]
        return self._dataset(rows, answers, [target], groups)


@dataclass(kw_only=True, eq=False, repr=False)
class Classifier(_TableClassifier, options=TABLE_OPTIONS):
    """ARC for a column of classes, or for a 0/1 matrix of labels, in which -1 or NaN is unknown.

    An option left at None is tuned on the training rows, and `settings_` says what was chosen.
    """

    loss: str = TABLE_OPTIONS["loss"]
    features: str | None = TABLE_OPTIONS["features"]
    scaling: str | None = TABLE_OPTIONS["scaling"]
    lambda_: float | None = TABLE_OPTIONS["lambda_"]
    gamma: float | None = TABLE_OPTIONS["gamma"]
    mu: float | None = TABLE_OPTIONS["mu"]
    max_rank: int = TABLE_OPTIONS["max_rank"]
    landmarks: str = TABLE_OPTIONS["landmarks"]
    edges: str = TABLE_OPTIONS["edges"]
    label_vectors: ArrayLike | None = TABLE_OPTIONS["label_vectors"]
    partners: int = TABLE_OPTIONS["partners"]
    given: float = TABLE_OPTIONS["given"]
    miss_cost: float = TABLE_OPTIONS["miss_cost"]
    label_noise: float | tuple[float, float] | None = TABLE_OPTIONS["label_noise"]
    probabilities: bool = TABLE_OPTIONS["probabilities"]
    gap: float = TABLE_OPTIONS["gap"]
    max_passes: int = TABLE_OPTIONS["max_passes"]
    seed: int = TABLE_OPTIONS["seed"]

    _multi_label = True

    def fit(self, X: Any, y: Any, groups: ArrayLike | None = None) -> "Classifier":
        """The rows of one of the `groups`, such as a patient, share a fold in tuning."""
        rows = self._rows(X, y)
        answers = np.asarray(y.toarray() if sparse.issparse(y) else y)
        if answers.ndim == 2 and answers.shape[1] > 1:
            self.classes_ = np.arange(answers.shape[1])
            self._places = None
            self._label_type = answers.dtype
            names = getattr(y, "columns", [f"y{label + 1}" for label in self.classes_])
            targets = [_core.Target(str(name)) for name in names]
            data = self._dataset(rows, _label_matrix(y), targets, groups)
        else:
            column = column_or_1d(answers, warn=True)
            blank = missing_labels(y)
            if blank.any():
                raise ValueError("y has NaN or masked labels; drop them, or use SemiSupervisedClassifier")
            data = self._class_dataset(rows, column, getattr(y, "name", None), blank, groups)
        self._keep(data.train(self.get_params(), self._threads()))
        self.settings_ = self._model.settings
        self._warn_unless_converged()
        return self

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Classifier":
        """Reads a model file, from `save`, the command or the browser."""
        model = _core.TableModel(Path(path).read_bytes(), str(path))
        loaded = cls()
        loaded._keep(model)
        loaded.settings_ = model.settings
        loaded.n_features_in_ = len(model.features)
        if not model.numbered:
            loaded.feature_names_in_ = np.array(model.features, dtype=object)
        if model.classes:
            loaded.classes_, loaded._places = np.unique(_parsed(model.classes), return_index=True)
        else:
            loaded.classes_, loaded._places = np.arange(len(model.labels)), None
            loaded._label_type = np.dtype(int)
        return loaded

    @property
    def label_names_(self) -> list[str]:
        """The names of the columns of a matrix of labels."""
        return list(self._model.labels)


@dataclass(kw_only=True, eq=False, repr=False)
class SemiSupervisedClassifier(_TableClassifier, options=FILL_OPTIONS):
    """ARC for a column of classes in which -1, NaN, None or a mask marks an unlabelled row.

    `transduction_` has the class of every training row, and `validation_` the error on hidden labels. New
    rows are labelled by an ordinary classifier, trained on the filled table.
    """

    loss: str = FILL_OPTIONS["loss"]
    graph: str | None = FILL_OPTIONS["graph"]
    features: str | None = FILL_OPTIONS["features"]
    lambda_: float | None = FILL_OPTIONS["lambda_"]
    neighbours: int = FILL_OPTIONS["neighbours"]
    seed: int = FILL_OPTIONS["seed"]

    def fit(
        self, X: Any, y: ArrayLike, adjacency: Any = None, groups: ArrayLike | None = None
    ) -> "SemiSupervisedClassifier":
        """`adjacency` is a square matrix, dense or sparse, of the weights of links between the rows.

        The rows of one of the `groups` are hidden together, in tuning and in `validation_`.
        """
        rows = self._rows(X, y)
        refuse_masks(adjacency=adjacency)
        column, missing = _partial_column(y)
        blank = _unlabelled(column)
        if blank.any() and len(set(column[~blank & ~missing].tolist())) == 1:
            warnings.warn("y holds only -1 and one other value, so -1 is taken as a class", stacklevel=2)
            blank[:] = False
        data = self._class_dataset(rows, column, getattr(y, "name", None), blank | missing, groups)
        square = (len(column), len(column))
        links = sparse.coo_matrix(square if adjacency is None else adjacency, copy=True)
        if links.shape != square:
            raise ValueError(f"adjacency must have the shape {square}, not {links.shape}")
        links.sum_duplicates()
        edges = np.column_stack([links.row, links.col])
        model, result = data.fill(edges, links.data, self.get_params(), self._threads())
        self._keep(model)
        self.transduction_ = self._named(result["of_row"])
        reported = ("validated", "validation_error", "constant_error", "beats_constant", "used_links")
        self.validation_ = {name: result[name] for name in reported}
        self._warn_unless_converged()
        return self

    def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of right answers among the labelled rows."""
        predicted = self.predict(X)
        column, missing = _partial_column(y)
        check_consistent_length(predicted, column, sample_weight)
        scored = (~_unlabelled(column) | _unlabelled(self.classes_).any()) & ~missing
        weights = None if sample_weight is None else np.asarray(sample_weight)[scored]
        return float(accuracy_score(column[scored], predicted[scored], sample_weight=weights))
