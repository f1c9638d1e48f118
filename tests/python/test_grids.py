import itertools
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from arcut import GridCut, best_grid_labelling, best_labelling, grid_potential, potential

DIAGONALS = {
    2: [(1, 1), (1, -1)],
    3: [(0, 1, 1), (0, 1, -1), (1, 0, 1), (1, 0, -1), (1, 1, 0), (1, -1, 0),
        (1, 1, 1), (1, 1, -1), (1, -1, 1), (1, -1, -1)],
}


def listed(unary: Any, shape: tuple[int, ...], weights: list[Any]) -> Any:
    steps = [*np.eye(len(shape), dtype=int), *DIAGONALS[len(shape)]]
    edges, costs = [], []
    for (step, weight), cell in itertools.product(zip(steps, weights), np.ndindex(shape)):
        other = np.add(cell, step)
        if np.all((other >= 0) & (other < shape)):
            edges.append([np.ravel_multi_index(end, shape) for end in (cell, tuple(other))])
            costs.append(np.broadcast_to(weight, shape)[cell])
    return unary.reshape(-1, *unary.shape[len(shape):]), edges, costs


def by_listed_edges(unary: Any, shape: tuple[int, ...], weights: list[Any]) -> Any:
    return best_labelling(*listed(unary, shape, weights)).reshape(shape)


@pytest.mark.parametrize("scale, number", [(1, float), (10**5, np.int32), (10**5, int), (10**12, int)])
@pytest.mark.parametrize("classes", [(), (2,), (3,)])
@pytest.mark.parametrize("shape, directions", [((7, 9), 2), ((7, 9), 4), ((4, 5, 6), 3), ((4, 5, 6), 13)])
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


@pytest.mark.parametrize("number", [int, float])
@pytest.mark.parametrize("shape, classes", [((7, 9), ()), ((7, 9), (5,)), ((4, 5, 6), ()), ((4, 5, 6), (5,))])
def test_takes_known_labels_and_distances(shape: Any, classes: Any, number: Any) -> None:
    random = np.random.RandomState(0)
    unary = random.randint(-20, 20, shape + classes).astype(number)
    known = np.ma.masked_array(random.randint(2, size=shape), random.uniform(size=shape) < 0.8)
    table = np.minimum(np.abs(np.arange(5)[:, None] - np.arange(5)), 3) if classes else None
    graph = listed(unary, shape, [2] * len(shape))
    labels = best_grid_labelling(unary, 2, known=known, pairwise=table)
    assert_array_equal(labels.ravel(), best_labelling(*graph, known=known.ravel(), pairwise=table))
    assert np.ma.allequal(labels, known)
    as_graph = potential(*graph, labels.ravel(), pairwise=table)
    assert grid_potential(unary, 2, labels, pairwise=table) == as_graph


def test_refuses_a_table_that_is_no_metric() -> None:
    with pytest.raises(ValueError, match="class 0 to class 2 is longer than the way through class 1"):
        best_grid_labelling(np.zeros((2, 2, 3)), 1, pairwise=[[0, 1, 4], [1, 0, 1], [4, 1, 0]])
    with pytest.raises(ValueError, match="a last axis of k classes"):
        best_grid_labelling(np.zeros((2, 2)), 1, pairwise=[[0, 1], [1, 0]])


@pytest.mark.parametrize("number", [np.int32, float])
@pytest.mark.parametrize("shape", [(20, 30), (6, 9, 8)])
def test_cuts_again_as_afresh(shape: tuple[int, ...], number: Any) -> None:
    random = np.random.RandomState(0)
    unary, weight = random.randint(-9, 9, shape).astype(number), random.randint(4, size=shape).astype(number)
    given = weight.copy()
    cut = GridCut(unary, given)
    given[:] = 0
    mask = random.uniform(size=shape) < 0.1
    strokes = [(mask, 30), (np.s_[2:4, 3:], -50), (np.nonzero(~mask), 2), ((1,) * len(shape), 99)]
    for cells, evidence in strokes:
        before = cut.labels()
        cut.add_evidence(cells, evidence)
        unary[cells] += evidence
        assert_array_equal(cut.labels(), best_grid_labelling(unary, weight))
    assert before.any() and not before.all()
    for evidence in (np.inf, -np.inf):
        cut.add_evidence([0, 7], [evidence, -evidence])
        assert cut.labels().flat[[0, 7]].tolist() == [evidence > 0, evidence < 0]


def test_a_stroke_that_is_refused_adds_nothing() -> None:
    cut = GridCut(np.zeros((2, 3), int), 1)
    for cells, evidence in [([0, 6], 5), ([0, -1], 5), ([0, 1], [5, 0.5]), (np.ones((3, 2), bool), 5)]:
        with pytest.raises(ValueError):
            cut.add_evidence(cells, evidence)
    assert not cut.labels().any()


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
