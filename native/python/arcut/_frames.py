"""Tables with columns of words. The core reads them as CSV, so that they mean what they do to the command."""

import csv
import io
from typing import Any

import numpy as np

from . import _core
from ._arrays import missing_labels


def _is_frame(X: Any) -> bool:
    return hasattr(X, "iloc") and hasattr(X, "columns")


def holds_words(X: Any) -> bool:
    """Whether a column has strings, categories, booleans or dates."""
    if _is_frame(X):
        return any(dtype.kind not in "iufc" for dtype in X.dtypes)
    if not isinstance(X, (np.ndarray, list, tuple)):
        return False
    cells = np.asarray(X)
    return cells.dtype.kind == "U" or (cells.dtype == object and any(isinstance(c, str) for c in cells.flat))


def column_names(X: Any) -> list[str] | None:
    """As in scikit-learn, columns have names only if all of the names are strings."""
    names = list(getattr(X, "columns", [None]))
    return names if all(isinstance(name, str) for name in names) else None


def _as_csv(X: Any, names: list[str]) -> str:
    cells = np.array(X, dtype=object)
    if cells.ndim != 2 or cells.shape[1] != len(names):
        raise ValueError(f"X must be a table of {len(names)} columns, but its shape is {np.shape(X)}")
    cells[X.isna().to_numpy() if _is_frame(X) else missing_labels(cells).reshape(cells.shape)] = None
    text = io.StringIO()
    # In quotes, a string such as "NA" stays a value. The last column keeps a blank row from being skipped,
    # and stands in for the labels.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([*names, "(parity)"])
    writer.writerows([*row, number % 2] for number, row in enumerate(cells.tolist()))
    return text.getvalue()


def encode_for_training(X: Any, names: list[str]) -> _core.Dataset:
    dtypes = X.dtypes if _is_frame(X) else []
    categories = [str(number) for number, dtype in enumerate(dtypes, 1) if dtype.name == "category"]
    return _core.encode(_as_csv(X, names), categories)


def encode_as_trained(X: Any, model: _core.TableModel, trained_names: list[str]) -> _core.Dataset:
    """Columns match by name if they have names, and otherwise by place."""
    names = column_names(X)
    by_name = names is not None and trained_names != numbered(len(trained_names))
    return model.encode(_as_csv(X, names if names and by_name else trained_names))


def numbered(count: int) -> list[str]:
    return [f"x{number}" for number in range(1, count + 1)]
