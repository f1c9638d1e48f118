"""The classifier of a labelled table."""

from __future__ import annotations

import re
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from . import _core, _frames
from ._core import TABLE_OPTIONS
from ._table_base import TableClassifier, label_matrix, partial_column


class Doubt(NamedTuple):
    """A recorded label that the model disagrees with. The wider the margin, the firmer the model is."""

    row: int
    label: str
    recorded: Any
    answer: Any
    margin: float


class Settings(dict[str, Any]):
    """Arguments for `Classifier`. Whether the loss was `corrected` can be looked up, but is no argument."""

    def __missing__(self, key: str) -> bool:
        if key != "corrected":
            raise KeyError(key)
        return any(self["label_noise"].values())


def _parsed(names: list[str]) -> NDArray[Any]:
    """A model file has only the names of its classes."""
    if all(re.fullmatch(r"0|-?[1-9][0-9]*", name) for name in names):
        return np.array([int(name) for name in names])
    if all(re.fullmatch(r"-?(0|[1-9][0-9]*)\.0", name) for name in names):
        return np.array([float(name) for name in names])
    return np.array([False, True] if names == ["False", "True"] else names)


@dataclass(kw_only=True, eq=False, repr=False)
class Classifier(TableClassifier, options=TABLE_OPTIONS, own=("positive",)):
    """A scikit-learn classifier for a column of classes, or for a 0/1 matrix of labels.

    An option left at None is tuned on the training rows. After `fit`, `classes_` has the classes, and
    `Classifier(**model.settings_)` trains the same model again. Bad input raises `ValueError`.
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
    label_noise: float | tuple[float, float] | dict[str, float] | None = TABLE_OPTIONS["label_noise"]
    probabilities: bool = TABLE_OPTIONS["probabilities"]
    gap: float = TABLE_OPTIONS["gap"]
    max_passes: int = TABLE_OPTIONS["max_passes"]
    seed: int = TABLE_OPTIONS["seed"]
    positive: Any = None

    _multi_label = True

    def fit(self, X: Any, y: Any, groups: ArrayLike | None = None) -> Classifier:
        """Learns from the rows X: an array, a sparse matrix or a data frame. Returns the estimator.

        y has a class or a row of 0/1 labels for each row. NaN, None, pandas' NA and a mask mark an unknown
        label, and in a matrix so does -1. Rows with the same value in `groups` share a fold in tuning.
        A pass over the data costs rows × labels × features, or landmarks for a kernel; tuning adds many fits.
        """
        rows = self._training_rows(X, y)
        given = np.asarray(y.toarray() if sparse.issparse(y) else y)
        if given.ndim == 2 and given.shape[1] > 1:
            if self.positive is not None:
                raise ValueError("positive needs a column of two classes; in a matrix, 1 is positive")
            self.classes_ = np.arange(given.shape[1])
            self._places = None
            self._label_type = np.dtype(int) if given.dtype == object else given.dtype
            names = getattr(y, "columns", [f"y{label + 1}" for label in self.classes_])
            targets = [_core.Target(str(name)) for name in names]
            answers = label_matrix(y)
        else:
            labels, present = partial_column(given if sparse.issparse(y) else y)
            targets = [self._learn_classes(labels, getattr(y, "name", None), self.positive)]
            answers = self._placed(labels, present)
        self._fitted = self._dataset(rows, answers, targets, groups).train(self.get_params(), self._threads())
        self._note_settings()
        self._warn_unless_converged()
        return self

    def doubts(self, X: Any, y: Any, count: int = 10) -> list[Doubt]:
        """Up to `count` labels of y that the model most disagrees with. Rows count from 0."""
        rows = self._new_rows(X)
        if self._places is None:
            answers, values = label_matrix(y), {"0": 0, "1": 1}
        else:
            answers = self._placed(*partial_column(y))
            names = self._model.schema["targets"][0]["classes"]
            values = dict(zip(names, self._named(np.arange(len(names))).tolist()))
        found = [Doubt(**fields) for fields in self._model.doubts(rows, answers, count, self._threads())]
        return [doubt._replace(recorded=values.get(doubt.recorded, doubt.recorded),
                               answer=values.get(doubt.answer, doubt.answer)) for doubt in found]

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Classifier:
        """A fitted classifier from a table's model file, saved by `save`, the command or JavaScript."""
        model = _core.TableModel(Path(path).read_bytes(), str(path))
        loaded = cls(**model.options)
        loaded._fitted = model
        schema = model.schema
        columns = [feature["name"] for feature in schema["features"]]
        loaded.n_features_in_ = len(columns)
        reads_words = any(feature["categories"] for feature in schema["features"])
        loaded._worded_columns = columns if reads_words else None
        if columns != _frames.numbered(len(columns)):
            loaded.feature_names_in_ = np.array(columns, dtype=object)
        target, *others = schema["targets"]
        if not others and target["kind"] != "tags":
            classes = _parsed(target["classes"])
            loaded.classes_, loaded._places = np.unique(classes, return_index=True)
            loaded.positive = classes.tolist()[1] if len(classes) == 2 else None
        else:
            loaded.classes_, loaded._places = np.arange(len(model.labels)), None
            loaded._label_type = np.dtype(int)
        loaded._note_settings()
        return loaded

    @property
    def label_names_(self) -> list[str]:
        """The names of the columns of a matrix of labels."""
        return list(self._model.labels)

    def _has_probabilities(self) -> bool:
        options = self._model.options if self.__sklearn_is_fitted__() else self.get_params()
        return bool(options["probabilities"])

    def _note_settings(self) -> None:
        self.settings_ = Settings(self.get_params() | self._model.settings)
        del self.settings_["threads"], self.settings_["corrected"]
        if self.settings_["features"] == "linear":
            self.settings_["gamma"] = None
