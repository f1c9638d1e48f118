"""Cuts on pictures and volumes, whose edges need no list."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import by_cell, checked_threads, fits_int32, read_evidence, refuse_masks
from ._cuts import Labels, Loss

_NEIGHBOURS = {1: (2,), 2: (4, 8), 3: (6,)}  # by the number of axes


def _directions(weight: Any, axes: int) -> list[NDArray[Any]]:
    """One entry for all directions, unless `weight` is neither a number nor as deep as the grid."""
    listed = isinstance(weight, (list, tuple))
    depth = 1 + max(map(np.ndim, weight), default=0) if listed else np.ndim(weight)
    entries = [weight] if depth in (0, axes) else weight
    for entry in entries:
        refuse_masks(weight=entry)
    return [np.asarray(entry) for entry in entries]


def _is_volume(evidence: NDArray[Any], weight: Any, neighbours: int | None) -> bool:
    """Whether three axes are a volume's, and not a picture's and its classes."""
    if neighbours is not None:
        return neighbours == 6
    if getattr(weight, "shape", None) != evidence.shape:
        return len(_directions(weight, 2)) == 3
    if evidence.shape in ((2, 2, 2), (4, 4, 4)):
        raise ValueError("this may be a volume, or a picture with weights by direction; give neighbours")
    return True


def _layout(evidence: NDArray[Any], weight: Any, neighbours: int | None) -> tuple[int, list[Any], bool]:
    """The number of the grid's axes, its weights by direction, and whether it has diagonals."""
    if not 1 <= evidence.ndim <= 4:
        raise ValueError(f"unary must have from 1 to 4 axes, not {evidence.ndim}")
    volume = evidence.ndim == 4 or (evidence.ndim == 3 and _is_volume(evidence, weight, neighbours))
    axes = 3 if volume else min(evidence.ndim, 2)
    weights = _directions(weight, axes)
    if neighbours is not None and neighbours not in _NEIGHBOURS[axes]:
        raise ValueError(f"a {axes}-D grid has {' or '.join(map(str, _NEIGHBOURS[axes]))} neighbours")
    diagonals = neighbours == 8 or (neighbours is None and axes == 2 and len(weights) == 4)
    return axes, weights, diagonals


def best_grid_labelling(
    unary: ArrayLike,
    weight: ArrayLike | Sequence[ArrayLike],
    neighbours: int | None = None,
    *,
    threads: int = 0,
) -> Labels:
    """`best_labelling` for a grid, in which each cell is joined to its neighbours.

    A 2-D `unary` is a picture of the unaries of label 1. A 3-D one is a picture with a last axis of classes,
    unless `neighbours=6`, three directions of weights or weights of its own shape make it a volume. A 4-D one
    is a volume with a last axis of classes. A picture has 4 `neighbours`, or 8.

    `weight` is a number, or an array with the weight of each cell's edge to the next cell. Or it lists one of
    those for each direction: the axes in order, then, with 8 neighbours, down-right and down-left.

    The labels have the grid's shape. Two classes take one minimum cut, which for a large grid runs on several
    `threads`: by default one for each core. More classes take a cut for each class in each sweep.
    """
    evidence = read_evidence(unary)
    axes, weights, diagonals = _layout(evidence, weight, neighbours)
    whole = all(map(fits_int32, [evidence, *weights]))
    cut = _core.cut_whole_grid if whole else _core.cut_grid
    return cut(evidence, axes, weights, diagonals, checked_threads(threads))


def grid_loss(
    unary: ArrayLike,
    weight: ArrayLike | Sequence[ArrayLike],
    labels: ArrayLike,
    neighbours: int | None = None,
    *,
    known: ArrayLike | None = None,
) -> Loss:
    """`loss` for a grid, as `best_grid_labelling` takes it. `labels` and `known` have the grid's shape."""
    evidence = read_evidence(unary)
    if neighbours is None and np.ndim(labels) == 3:
        neighbours = 6
    axes, weights, diagonals = _layout(evidence, weight, neighbours)
    truth = by_cell(labels, evidence.shape[:axes], "labels")
    given = by_cell(known, evidence.shape[:axes], "known")
    found = _core.grid_loss(evidence, axes, weights, diagonals, truth, given)
    parts = np.split(found["by_weights"], np.cumsum([entry.size for entry in weights])[:-1])
    slopes = [part.reshape(entry.shape) for part, entry in zip(parts, weights)]
    is_listed = isinstance(weight, (list, tuple)) and len(slopes) > 1
    by_weights = slopes if is_listed else np.reshape(slopes, np.shape(np.asarray(weight)))
    return Loss(found["value"], found["by_unary"].reshape(evidence.shape), by_weights)
