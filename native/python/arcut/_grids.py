"""Cuts on pictures and volumes, whose edges need no list."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import by_cell, checked_threads, fits_int32, read_unary, refuse_masks
from ._cuts import Labels, Loss

_NEIGHBOURS = {1: (2,), 2: (4, 8), 3: (6, 26)}  # by the number of axes


class _Grid(NamedTuple):
    shape: tuple[int, ...]
    unary: NDArray[Any]
    weights: list[NDArray[Any]]
    diagonals: bool
    known: NDArray[Any] | None
    pairwise: NDArray[Any] | None

    def is_whole(self) -> bool:
        arrays = [self.unary, *self.weights, self.pairwise]
        return all(array is None or fits_int32(array) for array in arrays)


def _directions(weight: Any, axes: int) -> list[NDArray[Any]]:
    """One entry for all directions, unless `weight` is neither a number nor as deep as the grid."""
    listed = isinstance(weight, (list, tuple))
    depth = 1 + max(map(np.ndim, weight), default=0) if listed else np.ndim(weight)
    entries = [weight] if depth in (0, axes) else weight
    for entry in entries:
        refuse_masks(weight=entry)
    return [np.asarray(entry) for entry in entries]


def _is_volume(unary: NDArray[Any], weight: Any, neighbours: int | None) -> bool:
    """Whether three axes are a volume's, and not a picture's and its classes."""
    if neighbours is not None:
        return neighbours in _NEIGHBOURS[3]
    if getattr(weight, "shape", None) != unary.shape:
        return 2 * len(_directions(weight, 2)) in _NEIGHBOURS[3]
    if unary.shape in ((2, 2, 2), (4, 4, 4)):
        raise ValueError("this may be a volume, or a picture with weights by direction; give neighbours")
    return True


def _grid(
    unary: NDArray[Any], weight: Any, neighbours: int | None, known: Any, pairwise: Any, axes: int = 0
) -> _Grid:
    """The caller may know the number of `axes`. If not, `known` or the other arguments tell."""
    if not 1 <= unary.ndim <= 4:
        raise ValueError(f"unary must have from 1 to 4 axes, not {unary.ndim}")
    axes = axes or np.ndim(known)
    if unary.ndim != 3:
        axes = min(unary.ndim, 3)
    elif axes not in (2, 3):
        axes = 3 if _is_volume(unary, weight, neighbours) else 2
    weights = _directions(weight, axes)
    if neighbours is not None and neighbours not in _NEIGHBOURS[axes]:
        raise ValueError(f"a {axes}-D grid has {' or '.join(map(str, _NEIGHBOURS[axes]))} neighbours")
    diagonals = axes > 1 and (neighbours or 2 * len(weights)) == _NEIGHBOURS[axes][-1]
    refuse_masks(pairwise=pairwise)
    table = None if pairwise is None else np.asarray(pairwise)
    if table is not None and table.shape != unary.shape[axes:] * 2:
        raise ValueError("pairwise needs a unary with a last axis of k classes, and the shape (k, k)")
    shape = unary.shape[:axes]
    return _Grid(shape, unary, weights, diagonals, by_cell(known, shape, "known"), table)


def best_grid_labelling(
    unary: ArrayLike,
    weight: ArrayLike | Sequence[ArrayLike],
    neighbours: int | None = None,
    *,
    known: ArrayLike | None = None,
    pairwise: ArrayLike | None = None,
    threads: int = 0,
) -> Labels:
    """`best_labelling` for a grid, in which each cell is joined to its neighbours.

    A 2-D `unary` is a picture of the unaries of label 1. A 3-D one is a picture with a last axis of classes,
    unless `neighbours` or the weights are those of a volume. A 4-D one is a volume with a last axis of
    classes. A picture has 4 `neighbours`, or 8. A volume has 6, or 26.

    `weight` is a number, or an array with the weight of each cell's edge to the next cell. Or it lists one of
    those for each direction: the axes in order, then any diagonals. A picture's are down-right and down-left.
    A volume's are the steps (0, 1, 1), (0, 1, -1), (1, 0, 1), (1, 0, -1), (1, 1, 0), (1, -1, 0), (1, 1, 1),
    (1, 1, -1), (1, -1, 1) and (1, -1, -1).

    `known` and the labels have the grid's shape. Two classes take one minimum cut, which for a large grid
    runs on several `threads`: by default one for each core. More take a cut for each class in each sweep.
    """
    grid = _grid(read_unary(unary), weight, neighbours, known, pairwise)
    cut = _core.cut_whole_grid if grid.is_whole() else _core.cut_grid
    return cut(grid, checked_threads(threads)).reshape(grid.shape)


def grid_potential(
    unary: ArrayLike,
    weight: ArrayLike | Sequence[ArrayLike],
    labels: ArrayLike,
    neighbours: int | None = None,
    *,
    pairwise: ArrayLike | None = None,
) -> float:
    """`potential` for a grid, as `best_grid_labelling` takes it. `labels` has the grid's shape."""
    grid = _grid(read_unary(unary), weight, neighbours, None, pairwise, np.ndim(labels))
    return _core.grid_potential(grid, by_cell(labels, grid.shape, "labels"))


def grid_loss(
    unary: ArrayLike,
    weight: ArrayLike | Sequence[ArrayLike],
    labels: ArrayLike,
    neighbours: int | None = None,
    *,
    known: ArrayLike | None = None,
) -> Loss:
    """`loss` for a grid, as `best_grid_labelling` takes it. `labels` and `known` have the grid's shape."""
    grid = _grid(read_unary(unary), weight, neighbours, known, None, np.ndim(labels))
    found = _core.grid_loss(grid, by_cell(labels, grid.shape, "labels"))
    parts = np.split(found["by_weights"], np.cumsum([entry.size for entry in grid.weights])[:-1])
    slopes = [part.reshape(entry.shape) for part, entry in zip(parts, grid.weights)]
    is_listed = isinstance(weight, (list, tuple)) and len(slopes) > 1
    by_weights = slopes if is_listed else np.reshape(slopes, np.shape(np.asarray(weight)))
    return Loss(found["value"], found["by_unary"].reshape(grid.unary.shape), by_weights)


class GridCut:
    """A cut of two classes that is made again after each stroke, in a time that follows the change.

    The arguments are those of `best_grid_labelling`, but every axis of `unary` is the grid's. The first cut
    is made at once. Changing the arrays afterwards has no effect.
    """

    def __init__(
        self,
        unary: ArrayLike,
        weight: ArrayLike | Sequence[ArrayLike],
        neighbours: int | None = None,
        *,
        known: ArrayLike | None = None,
        threads: int = 0,
    ) -> None:
        grid = _grid(read_unary(unary), weight, neighbours, known, None, np.ndim(unary))
        if grid.shape != grid.unary.shape:
            raise ValueError("GridCut takes one unary for each cell, that of label 1")
        grid = grid._replace(weights=[entry.copy() for entry in grid.weights])  # later cuts read them
        self._shape = grid.shape
        self._cut = (_core.WholeGridCut if grid.is_whole() else _core.GridCut)(grid, checked_threads(threads))

    def add_evidence(self, cells: Any, evidence: ArrayLike) -> None:
        """Adds to the unaries of some cells.

        `cells` is a boolean mask, a tuple with an index for each axis such as `(rows, columns)` or
        `np.s_[10:20, 5]`, or a list of flat indices. `evidence` is one number, or one for each of the cells.
        Infinite evidence fixes a cell's label, whatever it had before. If the unaries and the weights were
        whole numbers, finite evidence must be whole too.
        """
        refuse_masks(cells=cells, evidence=evidence)
        if isinstance(cells, tuple):
            axes = np.broadcast_arrays(*np.indices(self._shape, sparse=True))
            flat = np.ravel_multi_index([axis[cells] for axis in axes], self._shape)
        elif np.asarray(cells).dtype == bool and np.shape(cells) == self._shape:
            flat = np.flatnonzero(cells)
        elif np.asarray(cells).dtype != bool and np.ndim(cells) <= 1:
            flat = np.asarray(cells)
        else:
            raise ValueError(f"cells must be a boolean mask of shape {self._shape}, a tuple or flat indices")
        self._cut.add_evidence(np.ravel(flat), np.broadcast_to(evidence, np.shape(flat)).ravel())

    def labels(self) -> Labels:
        """The best labelling for all the evidence so far, in the grid's shape."""
        return self._cut.labels().reshape(self._shape)
