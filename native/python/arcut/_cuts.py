"""Cuts, games and flows on arrays."""

from __future__ import annotations

import warnings
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import filled, fits_int32, read_unary, refuse_masks

Labels = NDArray[np.signedinteger[Any]]


class Solution(NamedTuple):
    """A game's value lies between `lower` and `upper`. `predictor` and `adversary` are the marginals.

    The bounds meet for two classes and on trees. Elsewhere they can differ however long the solver runs, so
    `converged` is False only if more rounds might have narrowed them.
    """

    lower: float
    upper: float
    converged: bool
    predictor: NDArray[np.float64]
    adversary: NDArray[np.float64]
    prediction: Labels


class Mixtures(NamedTuple):
    """Bounds as in a `Solution`, and what each player mixes: a list of (probability, labelling)."""

    lower: float
    upper: float
    converged: bool
    rounds: int
    predictor: list[tuple[float, Labels]]
    adversary: list[tuple[float, Labels]]


class Cut(NamedTuple):
    """A maximum flow's value, and the nodes on the source's side of the smallest minimum cut."""

    flow: float
    source_side: Labels


class Loss(NamedTuple):
    """The ARC loss, summed over the nodes, and its gradients, each in the form of its argument."""

    value: float
    by_unary: NDArray[np.float64]
    by_weights: Any


class _Game(NamedTuple):
    unary: NDArray[Any]
    edges: ArrayLike
    weights: NDArray[Any]
    known: ArrayLike | None
    pairwise: ArrayLike | None
    miss_cost: float = 1
    false_alarm_cost: float = 1


def _game(unary: NDArray[Any], edges: Any, weights: Any, known: Any, pairwise: Any, *costs: float) -> _Game:
    refuse_masks(edges=edges, weights=weights, pairwise=pairwise)
    return _Game(unary, edges, np.asarray(weights), filled(known, -1), pairwise, *costs)


def best_labelling(
    unary: ArrayLike,
    edges: ArrayLike,
    weights: ArrayLike,
    *,
    known: ArrayLike | None = None,
    pairwise: ArrayLike | None = None,
) -> Labels:
    """The labels of the highest potential: their unaries, less the weights of the edges whose ends differ.

    `unary` has each node's gain from label 1, or a row with its gain from each class. An infinite unary
    forces or forbids a class. `edges` has a row of two nodes for each edge, and `weights` is one number or
    one for each edge. `known` fixes labels, with -1 for a free node.

    `pairwise` is a table of the distances between classes, which must be a metric. An edge then costs its
    weight times the distance between its ends' classes.

    Two classes are solved exactly, by one minimum cut. More are solved by alpha-expansion, which makes a cut
    for each class in each of a few sweeps.
    """
    game = _game(read_unary(unary), edges, weights, known, pairwise)
    whole = game.unary.ndim == 1 and pairwise is None and fits_int32(game.unary) and fits_int32(game.weights)
    return _core.best_whole_labelling(game) if whole else _core.best_labelling(game)


def potential(
    unary: ArrayLike,
    edges: ArrayLike,
    weights: ArrayLike,
    labels: ArrayLike,
    *,
    pairwise: ArrayLike | None = None,
) -> float:
    """What `best_labelling` maximises, for these labels. Other packages call its negative the energy."""
    return _core.potential(_game(read_unary(unary), edges, weights, None, pairwise), filled(labels, -1))


def solve_game(
    unary: ArrayLike,
    edges: ArrayLike,
    weights: ArrayLike,
    *,
    known: ArrayLike | None = None,
    miss_cost: float = 1,
    false_alarm_cost: float = 1,
    tolerance: float | None = None,
) -> Solution:
    """The game between a predictor and an adversary, on a graph as `best_labelling` takes it.

    Each player's marginals have the shape of `unary`. The costs need a `unary` of one number a node.
    Two classes are solved exactly. More are relaxed, and solved to within `tolerance`: by default 1e-9, or
    past 100 nodes 1e-4 a node.
    """
    game = _game(read_unary(unary), edges, weights, known, None, miss_cost, false_alarm_cost)
    found = _core.solve_game(game, tolerance)
    return Solution(*(found[name] for name in Solution._fields))


def solve_by_double_oracle(
    unary: ArrayLike,
    edges: ArrayLike,
    weights: ArrayLike,
    *,
    known: ArrayLike | None = None,
    miss_cost: float = 1,
    false_alarm_cost: float = 1,
    tolerance: float = _core.ORACLE_OPTIONS["tolerance"],
    max_rounds: int = _core.ORACLE_OPTIONS["max_rounds"],
) -> Mixtures:
    """The same game as `solve_game`, by the paper's method: the players add best replies until none gains.

    It takes a minimum cut and a matrix game in each round, so it is far slower. It is for those who
    want to see the labellings.
    """
    game = _game(read_unary(unary), edges, weights, known, None, miss_cost, false_alarm_cost)
    return Mixtures(*_core.double_oracle(game, {"tolerance": tolerance, "max_rounds": max_rounds}))


def loss(
    unary: ArrayLike,
    edges: ArrayLike,
    weights: ArrayLike,
    labels: ArrayLike,
    *,
    known: ArrayLike | None = None,
) -> Loss:
    """The loss of a graph, as `best_labelling` takes it, on these labels.

    A known node adds no loss, but its edges count. A node whose label is -1 is otherwise ignored, with its
    edges. With more than two classes the value is an estimate, which may be too low.
    """
    game = _game(read_unary(unary), edges, weights, known, None)
    found = _core.loss(game, filled(labels, -1))
    by_weights = found["by_weights"] if np.ndim(weights) else found["by_weights"].sum()
    return Loss(found["value"], found["by_unary"].reshape(game.unary.shape), by_weights)


def max_flow(edges: ArrayLike, capacities: ArrayLike, source: int, sink: int) -> Cut:
    """The maximum flow along directed edges, each a row (from, to) of nodes numbered from 0."""
    refuse_masks(edges=edges, capacities=capacities)
    return Cut(**_core.max_flow(edges, capacities, source, sink))


def _samples(photo: ArrayLike) -> NDArray[Any]:
    """As 8 bits if that loses nothing, and otherwise as 16."""
    refuse_masks(photo=photo)
    samples = np.asarray(photo)
    if samples.dtype == np.uint8:
        return samples
    highest = samples.max(initial=0) if samples.dtype.kind in "biuf" else np.nan
    if not highest <= 65535 or samples.min(initial=0) < 0:
        raise ValueError("photo must hold numbers from 0 to 1, to 255 or to 65535")
    # Floats from 0 to 1 are spread over 16 bits, where the levels of an 8-bit picture lie 257 apart.
    scale, step = (65535, 257) if samples.dtype.kind in "bf" and highest <= 1 else (1, 1)
    scaled = np.multiply(samples, scale, dtype=np.float32)
    deep: NDArray[Any] = np.rint(scaled, out=scaled).astype(np.uint16)
    shallow: NDArray[Any] = (deep // step).astype(np.uint8)
    return shallow if np.array_equal(shallow * np.uint16(step), deep) else deep


def _marks(strokes: ArrayLike) -> NDArray[Any]:
    """Other packages mark an unpainted pixel with 0 or 255."""
    marks = np.asarray(filled(strokes, -1))
    if np.any(marks == 255):
        raise ValueError("strokes holds 255; an unpainted pixel is -1, which needs a signed type")
    if not np.any(marks == -1):
        warnings.warn("no pixel of strokes is -1, so all count as painted, and 0 is a class", stacklevel=3)
    return marks


def segment(photo: ArrayLike, strokes: ArrayLike, *, model: str | PathLike[str] | None = None) -> Labels:
    """Each pixel's class, from a few painted ones.

    `photo` is grey, RGB or RGBA, of 8 or 16 bits, or of floats from 0 to 1. `strokes` has a class from 0 for
    each painted pixel, and -1 for the rest. `model` is a file from `arcut train-segment`.
    """
    learned = None if model is None else _core.SegmentModel(Path(model).read_bytes(), str(model))
    return _core.segment(_samples(photo), _marks(strokes), learned)
