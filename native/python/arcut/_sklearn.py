"""What scikit-learn renamed in 1.6."""

from typing import Any

import numpy as np
from sklearn.utils import validation

from ._arrays import filled


def validated_rows(estimator: Any, X: Any, *, reset: bool) -> Any:
    """An array of floats, or compressed rows in order. NaN is a missing value; the core refuses infinity."""
    X = filled(X, np.nan)
    wanted = {"reset": reset, "accept_sparse": "csr", "dtype": [np.float64, np.float32]}
    if hasattr(validation, "validate_data"):
        rows = validation.validate_data(estimator, X, ensure_all_finite=False, **wanted)
    else:
        rows = estimator._validate_data(X, force_all_finite=False, **wanted)
    if not getattr(rows, "has_canonical_format", True):
        rows = rows.copy()
        rows.sum_duplicates()
    return rows


class Tags:
    """Tells scikit-learn which inputs a classifier takes."""

    _multi_label = False

    def _more_tags(self) -> dict[str, Any]:
        return {"allow_nan": True, "multilabel": self._multi_label}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()  # type: ignore[misc]
        tags.input_tags.allow_nan = True
        tags.input_tags.sparse = True
        tags.classifier_tags.multi_label = self._multi_label
        return tags
