"""What the two classifiers of a table's rows share: reading X and y, predicting and scoring."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.base import ClassifierMixin
from sklearn.utils import validation
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from . import _core, _frames
from ._arrays import filled, missing_labels
from ._estimator import Estimator

# The labels that are there, and which rows have one.
PartialColumn = tuple[NDArray[Any], NDArray[np.bool_]]


def label_matrix(y: Any) -> NDArray[Any]:
    """With -1 for each missing label."""
    labels = np.asarray(y.toarray() if sparse.issparse(y) else filled(y, -1))
    if labels.dtype.kind in "biu":
        return labels
    return np.where(missing_labels(labels).reshape(labels.shape), -1, labels).astype(float)


def partial_column(y: Any) -> PartialColumn:
    present = ~missing_labels(y)
    labels = column_or_1d(np.asarray(y), warn=True)[present]
    if labels.dtype == object and not present.all():
        labels = np.array(labels.tolist())  # without None, they are plain numbers or strings again
    return labels, present


class TableClassifier(ClassifierMixin, Estimator):
    _multi_label = False
    classes_: NDArray[Any]
    # The core orders classes as the command does. This has each of `classes_`'s place there, and is None for
    # a matrix of labels.
    _places: NDArray[np.intp] | None
    # The names of X's columns if some of them hold words, and otherwise None.
    _worded_columns: list[str] | None

    def predict(self, X: Any, known: ArrayLike | None = None) -> NDArray[Any]:
        """Each row's class, shaped (rows,), or its 0/1 labels, shaped (rows, labels).

        To complete rows of labels, pass them as `known`, with -1 or NaN for the labels to find.
        """
        labels = self._apply("predict", X, known)
        if self._places is None:
            return labels.astype(self._label_type)
        return self._named(labels[:, 0] if labels.shape[1] == 1 else labels.argmax(axis=1))

    def decision_function(self, X: Any, known: ArrayLike | None = None) -> NDArray[np.float64]:
        """The log odds of each label, or of the second of two classes. More classes get log probabilities."""
        margins = self._apply("margins", X, known)
        if self._places is None:
            return margins
        if len(self._places) == 2:
            return margins[:, 0] if self._places[1] == 1 else -margins[:, 0]
        return margins[:, self._places]

    @available_if(lambda self: self._has_probabilities())  # type: ignore[misc]
    def predict_proba(self, X: Any, known: ArrayLike | None = None) -> NDArray[np.float64]:
        """The probabilities, with a column for each of `classes_`. Absent if `probabilities` is False."""
        chances = self._apply("probabilities", X, known)
        if self._places is None:
            return chances
        if len(self._places) == 2:
            chances = np.hstack([1 - chances, chances])
        return chances[:, self._places]

    def score(self, X: Any, y: Any, sample_weight: ArrayLike | None = None) -> float:
        """The share of rows whose labels are all answered rightly. Unknown labels are not scored."""
        predicted = self.predict(X)
        check_consistent_length(predicted, y, sample_weight)
        if self._places is None:
            truth = label_matrix(y)
            scored = (truth != -1).any(axis=1)
            right = ((truth == -1) | (truth == predicted)).all(axis=1)[scored]
        else:
            labels, scored = self._labelled(y)
            right = predicted[scored].astype(object) == labels.astype(object)
        if not scored.any():
            raise ValueError("y has no label to score")
        weights = None if sample_weight is None else np.asarray(sample_weight)[scored]
        return float(np.average(right, weights=weights))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.sparse = True
        tags.classifier_tags.multi_label = self._multi_label
        return tags

    def _more_tags(self) -> dict[str, Any]:
        """The same, for scikit-learn before 1.6."""
        return {"allow_nan": True, "multilabel": self._multi_label}

    def _has_probabilities(self) -> bool:
        return True

    def _labelled(self, y: Any) -> PartialColumn:
        return partial_column(y)

    def _apply(self, method: str, X: Any, known: ArrayLike | None) -> NDArray[Any]:
        rows = self._new_rows(X)
        if known is not None and self._places is not None:
            raise ValueError("known needs a model that was trained on a matrix of labels")
        given = None if known is None else label_matrix(known)
        return np.asarray(getattr(self._model, method)(rows, given, self._threads()))

    def _named(self, places: NDArray[Any]) -> NDArray[Any]:
        assert self._places is not None
        return np.take(self.classes_[np.argsort(self._places)], places)

    def _numeric_rows(self, X: Any, *, reset: bool) -> Any:
        """Floats, or compressed rows in order. NaN is a missing value, and the core refuses infinity."""
        X = filled(X, np.nan)
        wanted = {"reset": reset, "accept_sparse": "csr", "dtype": [np.float64, np.float32]}
        if hasattr(validation, "validate_data"):  # from scikit-learn 1.6
            rows = validation.validate_data(self, X, ensure_all_finite=False, **wanted)
        else:
            rows = self._validate_data(X, force_all_finite=False, **wanted)
        if not getattr(rows, "has_canonical_format", True):
            rows = rows.copy()
            rows.sum_duplicates()
        return rows

    def _new_rows(self, X: Any) -> Any:
        check_is_fitted(self)
        if self._worded_columns is None:
            return self._numeric_rows(X, reset=False)
        return _frames.encode_as_trained(X, self._model, self._worded_columns)

    def _training_rows(self, X: Any, y: Any) -> Any:
        """Begins a fit. Should that fail, no earlier model is left beside the new columns and classes."""
        for name in ("_fitted", "feature_names_in_"):
            self.__dict__.pop(name, None)
        if y is None:
            raise ValueError(f"{type(self).__name__} requires y to be passed, but the target y is None")
        self._worded_columns = None
        if not _frames.holds_words(X):
            rows = self._numeric_rows(X, reset=True)
            check_consistent_length(rows, y)
            return rows
        check_consistent_length(X, y)
        names = _frames.column_names(X)
        self.n_features_in_ = np.shape(X)[-1]
        if names:
            self.feature_names_in_ = np.array(names, dtype=object)
        self._worded_columns = names or _frames.numbered(self.n_features_in_)
        return _frames.encode_for_training(X, self._worded_columns)

    def _dataset(
        self, rows: Any, answers: NDArray[Any], targets: list[_core.Target], groups: ArrayLike | None
    ) -> _core.Dataset:
        names = []
        if groups is not None:
            names = np.where(missing_labels(groups), "", column_or_1d(groups).astype(str)).tolist()
        return _core.Dataset(rows, list(getattr(self, "feature_names_in_", [])), answers, targets, names)

    def _learn_classes(self, labels: NDArray[Any], name: Any, positive: Any = None) -> _core.Target:
        """Sets `classes_`, and gives the core's target for them."""
        if len(labels) == 0:
            raise ValueError("there is nothing to learn: no row has a label")
        if labels.dtype == object and not any(isinstance(label, str) for label in labels):
            raise ValueError("Unknown label type: y holds objects that are not strings")
        check_classification_targets(labels)
        self.classes_ = np.unique(labels)
        if len(self.classes_) == 1:
            raise ValueError("y has only one class")
        names = [str(value) for value in self.classes_]
        positives = [] if positive is None else [str(positive)]
        target, places = _core.class_target(str(name or "y"), names, positives)
        if sorted(places) != list(range(len(places))):
            raise ValueError("each class needs a name of its own, which is not empty")
        self._places = np.array(places, dtype=np.intp)
        return target

    def _placed(self, labels: NDArray[Any], present: NDArray[np.bool_]) -> NDArray[Any]:
        """Each row's class as the core numbers it, or -1."""
        assert self._places is not None
        if not np.isin(labels, self.classes_).all():
            raise ValueError("y has a class that training never saw")
        answers = np.full(len(present), -1)
        answers[present] = self._places[np.searchsorted(self.classes_, labels)]
        return answers
