"""What all estimators share: the core's options, and model files."""

import warnings
from dataclasses import dataclass, field
from inspect import cleandoc
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

from . import _core
from ._arrays import checked_threads


@dataclass(kw_only=True, eq=False, repr=False)
class Estimator(BaseEstimator):
    threads: int = 0
    if TYPE_CHECKING:
        _fitted: Any = field(init=False)

    def __init_subclass__(
        cls, options: dict[str, Any] | None = None, task: str = "", own: tuple[str, ...] = (), **rest: Any
    ) -> None:
        """Adds the core's help for the task's options, and for the estimator's `own`, to the docstring."""
        super().__init_subclass__(**rest)
        if options:
            helps = {name: _core.option_help(name.rstrip("_"), task) for name in (*options, *own)}
            helps["threads"] = "0 takes one for each core; results do not depend on it"
            entries = "".join(f"{name}\n    {text}.\n" for name, text in helps.items())
            cls.__doc__ = f"{cleandoc(cls.__doc__ or '')}\n\nParameters\n----------\n{entries}"

    # scikit-learn would take the option `lambda_` for a sign of fitting.
    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_fitted")

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a model file, which the command and JavaScript read too."""
        check_is_fitted(self)
        Path(path).write_bytes(self._model.write())

    def _threads(self) -> int:
        return checked_threads(self.threads)

    @property
    def _model(self) -> Any:
        return self._fitted

    @property
    def convergence_(self) -> dict[str, Any]:
        """Where training stopped: its `iterations`, its relative `gap`, and whether it `converged`."""
        check_is_fitted(self)
        return dict(self._model.convergence)

    def _warn_unless_converged(self) -> None:
        if not self.convergence_["converged"]:
            message = "training stopped after {iterations} passes, at a relative gap of {gap:.2g}"
            warnings.warn(message.format(**self.convergence_), ConvergenceWarning, stacklevel=3)
