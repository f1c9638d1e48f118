"""Checks of arguments, above all for what NumPy would drop in silence: masks, missing labels and signs."""

import warnings
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray


def _is_masked(value: Any) -> bool:
    return isinstance(value, np.ma.MaskedArray) and bool(np.any(value.mask))


def refuse_masks(**arguments: Any) -> None:
    """For arrays that have no way to say that an entry is missing."""
    for name, value in arguments.items():
        if _is_masked(value):
            raise ValueError(f"{name} has masked entries; give them a value with {name}.filled(...)")


def filled(value: Any, mark: float) -> Any:
    """With `mark` for each masked entry. The mark's type widens the array's, so -1 cannot wrap around."""
    if not _is_masked(value):
        return value
    return np.where(value.mask, np.full(value.shape, mark), value.data)


def missing_labels(y: Any) -> NDArray[np.bool_]:
    """Which entries of a column are masked, None, NaN or pandas' NA."""
    labels = np.asarray(y).ravel()
    missing = np.zeros(len(labels), bool)
    if labels.dtype.kind == "f":
        missing = np.isnan(labels)
    elif labels.dtype == object:
        marks = ("None", "nan", "<NA>")
        missing = np.array([not isinstance(label, str) and str(label) in marks for label in labels], bool)
    if _is_masked(y):
        missing |= y.mask.ravel()
    return missing


def by_cell(labels: Any, shape: tuple[int, ...], name: str) -> NDArray[Any] | None:
    """A grid's labels in one row, with -1 where they are masked."""
    if labels is None:
        return None
    if np.shape(labels) != shape:
        raise ValueError(f"{name} must have the grid's shape {shape}, not {np.shape(labels)}")
    return np.ravel(filled(labels, -1))


def fits_int32(array: NDArray[Any]) -> bool:
    if np.can_cast(array.dtype, np.int32):
        return True
    return array.dtype.kind in "iu" and -(2**31) <= array.min(initial=0) and array.max(initial=0) < 2**31


def read_unary(unary: Any) -> NDArray[Any]:
    refuse_masks(unary=unary)
    array = np.asarray(unary)
    if array.dtype.kind == "u":
        message = "unary is unsigned, so -costs and s - t have wrapped around; cast to a signed type first"
        warnings.warn(message, stacklevel=3)
    return array


def checked_threads(threads: object) -> int:
    if not isinstance(threads, Integral) or not 0 <= int(threads) <= 1024:
        raise ValueError("threads takes a whole number from 0, for all cores, to 1024")
    return int(threads)
