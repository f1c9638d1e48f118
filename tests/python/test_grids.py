import itertools
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from arcut import best_grid_labelling, best_labelling

DIAGONALS = [(1, 1), (1, -1)]


def by_listed_edges(unary: Any, shape: tuple[int, ...], weights: list[Any]) -> Any:
    steps = [*np.eye(len(shape), dtype=int), *DIAGONALS]
    edges, costs = [], []
    for (step, weight), cell in itertools.product(zip(steps, weights), np.ndindex(shape)):
        other = np.add(cell, step)
        if np.all((other >= 0) & (other < shape)):
            edges.append([np.ravel_multi_index(end, shape) for end in (cell, tuple(other))])
            costs.append(np.broadcast_to(weight, shape)[cell])
    return best_labelling(unary.reshape(-1, *unary.shape[len(shape):]), edges, costs).reshape(shape)


@pytest.mark.parametrize("scale, number", [(1, float), (10**5, np.int32), (10**5, int), (10**12, int)])
@pytest.mark.parametrize("classes", [(), (2,), (3,)])
@pytest.mark.parametrize("shape, directions", [((7, 9), 2), ((7, 9), 4), ((4, 5, 6), 3)])
def test_is_the_cut_of_the_listed_edges(
    shape: tuple[int, ...], directions: int, classes: tuple[int, ...], scale: int, number: Any
) -> None:
    random = np.random.RandomState(0)
    unary = (scale * random.normal(size=shape + classes)).astype(number)
    weights = (scale * random.uniform(0, 1.2 / directions, (directions, *shape))).astype(number)
    expected = by_listed_edges(unary, shape, list(weights))
    assert not np.array_equal(expected, by_listed_edges(unary, shape, [0] * directions))
    assert_array_equal(best_grid_labelling(unary, weights), expected)
    assert_array_equal(best_grid_labelling(np.asfortranarray(unary), list(weights)), expected)

    for weight in (weights[0], weights[0].tolist(), weights.flat[0]):
        expected = by_listed_edges(unary, shape, [weight] * directions)
        assert_array_equal(best_grid_labelling(unary, weight, neighbours=2 * directions), expected)


def test_a_third_axis_has_classes_unless_told_otherwise() -> None:
    unary = np.random.RandomState(0).normal(size=(4, 5, 3))
    assert_array_equal(best_grid_labelling(unary, 0), unary.argmax(axis=2))
    assert_array_equal(best_grid_labelling(unary, 0, neighbours=6), unary > 0)
    assert_array_equal(best_grid_labelling(unary, (0, 0, 0)), unary > 0)


def test_whole_evidence_takes_a_fractional_weight() -> None:
    assert best_grid_labelling([3, -1, 3], 0.75).tolist() == [1, 1, 1]


@pytest.mark.parametrize(
    "unary, weight, neighbours, message",
    [
        (np.ones((2, 3)), np.ones((3, 2)), None, r"the grid's shape \(2, 3\)"),
        (np.ones((2, 3)), 1, 6, "a 2-D grid has 4 or 8 neighbours"),
        (np.ones((2, 3)), [1, 1, 1], None, "weight"),
        (np.ones((2, 3)), [], None, "weight"),
        (np.ones((2, 3)), -1, None, "weight"),
        (np.ones((2, 3), int), -1, None, "weight"),
        (np.full((2, 3), np.nan), 1, None, "not a number"),
        (np.ones((2, 3, 1)), 1, None, "classes"),
        (1, 1, None, "from 1 to 4 axes"),
    ],
)
def test_bad_input(unary: Any, weight: Any, neighbours: int | None, message: str) -> None:
    with pytest.raises(ValueError, match=message):
        best_grid_labelling(unary, weight, neighbours)
