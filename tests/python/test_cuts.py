import itertools
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from conftest import BUNDLED, PROJECT, Command
from matplotlib.image import imread, imsave
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.sparse.csgraph import maximum_flow

from arcut import best_labelling, max_flow, segment, solve_by_double_oracle, solve_game

PAIRS = np.array(list(itertools.combinations(range(8), 2)))


@pytest.mark.parametrize("edge_type", [np.int64, np.int32, np.uint8, np.float64])
@pytest.mark.parametrize("unit", [1, 2**40])
def test_whole_numbers_are_cut_as_floats_are(edge_type: Any, unit: int) -> None:
    random = np.random.RandomState(1)
    unary, weights = unit * random.randint(-9, 10, 8), unit * random.randint(0, 3, len(PAIRS))
    found = set()
    for weight, known in itertools.product([weights, 1], [None, [-1, -1, 0, -1, -1, 1, -1, -1]]):
        labels = best_labelling(unary, PAIRS.astype(edge_type), weight, known=known)
        assert_array_equal(labels, best_labelling(unary.astype(float), PAIRS, weight, known=known))
        found.add(tuple(labels))
    assert len(found) > 1


@pytest.mark.parametrize("edge_type", [np.int64, np.int32, np.uint8, np.float64, ">i8"])
def test_two_classes_are_exact(edge_type: Any) -> None:
    random = np.random.RandomState(0)
    unary, weights = random.normal(size=16)[1::2], random.uniform(0, 0.2, len(PAIRS))
    every = np.array(list(itertools.product([0, 1], repeat=8)))
    best = every[np.argmax(every @ unary - (every[:, PAIRS[:, 0]] != every[:, PAIRS[:, 1]]) @ weights)]
    assert 0 < best.sum() < 8
    edges = np.asfortranarray(PAIRS.astype(edge_type))
    assert_array_equal(best_labelling(unary, edges, weights), best)
    assert_array_equal(best_labelling(np.column_stack([0 * unary, unary]), edges, weights), best)


@pytest.mark.parametrize("shape", [(8,), (8, 2), (8, 4)])
def test_cuts_and_plays_as_the_command_does(shape: tuple[int, ...], command: Command) -> None:
    random = np.random.RandomState(1)
    unary, weights = random.normal(size=shape), random.uniform(0, 0.2, len(PAIRS))
    edges = [[*pair, weight] for pair, weight in zip(PAIRS.tolist(), weights)]
    game = {"unary": unary.tolist(), "edges": edges, "known": [1] + [None] * 7}
    Path("game.json").write_text(json.dumps(game))
    known = [1] + [-1] * 7
    labels = best_labelling(unary, PAIRS, weights, known=known)
    assert_array_equal(labels, command("cut", "game.json")["labels"])
    theirs = command("game", "game.json")
    theirs["converged"] = not theirs.get("out_of_rounds", False)
    for name, ours in solve_game(unary, PAIRS, weights, known=known)._asdict().items():
        assert_allclose(ours, theirs[name], atol=1e-12, err_msg=name)


def test_costs_move_the_prediction() -> None:
    assert solve_game([-0.5], [], 0, miss_cost=3).prediction.tolist() == [1]
    assert solve_game([0.5], [], 0, false_alarm_cost=3).prediction.tolist() == [0]


def test_flow_is_scipys_and_fills_its_cut() -> None:
    capacities = np.random.RandomState(0).randint(-20, 10, size=(30, 30)).clip(0).astype(np.int32)
    np.fill_diagonal(capacities, 0)
    flow, side = max_flow(np.argwhere(capacities), capacities[capacities > 0], 3, 7)
    assert flow == maximum_flow(sparse.csr_matrix(capacities), 3, 7).flow_value > 0
    assert flow == np.delete(capacities[side], side, axis=1).sum()


def test_segments_as_the_command_does(command: Command) -> None:
    photo = imread(BUNDLED / "coffee.jpg")[::2, ::2].copy()
    height, width, _ = photo.shape
    strokes = np.full((height, width), -1)
    strokes[2:5, 5:-5] = 0
    strokes[height // 2, width // 3:width // 2] = 1
    imsave("photo.png", photo)
    imsave("strokes.png", np.array([[0, 0, 255, 255], [255, 0, 0, 255], [0, 0, 0, 0]], np.uint8)[strokes])
    command("segment", "photo.png", "strokes.png", "--foreground", "#ff0000", "-o", "mask.png")
    mask = imread("mask.png")
    assert_array_equal(segment(photo, strokes), mask)
    assert_array_equal(segment(photo, strokes, model=PROJECT / "core/tasks/segment/default_model.json"), mask)
    assert_array_equal(segment(np.dstack([photo, np.full(strokes.shape, 255)]), strokes), mask)
    assert_array_equal(segment(photo[..., 0], strokes), segment(photo[..., [0, 0, 0]], strokes))


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: best_labelling([1, 2], [[0, 2]], 1), "edge 0"),
        (lambda: best_labelling([1, 2], [[0, 2**32 + 1]], 1), "edge 0 names node 4294967297"),
        (lambda: best_labelling([1, 2], [[0, 2**32 + 1]], 0.5), "edge 0 ends outside the graph"),
        (lambda: best_labelling([1, 2], [[0, 0.5]], 1), "edges must hold whole numbers"),
        (lambda: best_labelling([1, 2], [0, 1], 1), "a row of two nodes"),
        (lambda: best_labelling([1, 2], [[0, 1]], [1, 1]), "weights must be one number, or one for each"),
        (lambda: best_labelling([1, 2], [[0, 1]], -1), "weight"),
        (lambda: best_labelling([1, np.nan], [[0, 1]], 1), "node 1"),
        (lambda: best_labelling([1, 2], [], 1, known=[0, 257]), "known must hold whole numbers"),
        (lambda: best_labelling(["1"], [], 1), "unary must be an array of numbers"),
        (lambda: best_labelling(np.ones((2, 2, 2)), [], 1), "unary must be a 2-D array"),
        (lambda: best_labelling(np.ones((2, 3)), [[0, 5]], 1), "edge 0"),
        (lambda: solve_game(np.ones((2, 3)), [[0, 5]], 1), "edge 0"),
        (lambda: solve_game(np.ones((2, 3)), [], 1, miss_cost=2), "costs need"),
        (lambda: max_flow([[0, 1]], 1, 0, 0), "two different nodes"),
        (lambda: max_flow([[0, 1]], np.inf, 0, 1), "unbounded"),
        (lambda: max_flow([[0, 2**31 - 1]], 1, 0, 1), "too many nodes"),
        (lambda: segment(np.full((4, 4), -0.5), np.eye(4)), "photo must hold numbers from 0"),
        (lambda: segment(np.ones((4, 4, 2)), np.eye(4)), "3 or 4 channels"),
        (lambda: segment(np.ones((4, 4)), np.eye(3)), "strokes"),
        (lambda: segment(np.ones((4, 4)), np.eye(4) * 100), "class"),
    ],
)
def test_bad_input(call: Callable[[], object], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("unary", [[2, 0.5, -1, -3], [[1, 0.6, 0], [0, 0.5, 0.2], [0, 0, 1.5], [0.3, 0, 0]]])
def test_double_oracle_gives_the_mixture_that_earns_the_value(unary: Any) -> None:
    chain, weights = [[0, 1], [1, 2], [2, 3]], np.array([0.25, 1, 0.25])
    found = solve_by_double_oracle(unary, chain, weights)
    assert found.converged
    assert found.lower == pytest.approx(solve_game(unary, chain, weights).upper)
    evidence = np.array(unary) if np.ndim(unary) == 2 else np.column_stack([np.zeros(4), unary])

    def payoff(guess: Any, truth: Any) -> float:
        potential = evidence[range(4), truth].sum() - weights @ (np.diff(truth) != 0)
        return float(np.sum(guess != truth) + potential)

    payoffs = [p * q * payoff(guess, truth) for p, guess in found.predictor for q, truth in found.adversary]
    assert sum(payoffs) == pytest.approx(found.lower)
    assert not solve_by_double_oracle(unary, chain, weights, max_rounds=1).converged


def test_bounds_that_differ_are_no_failure_to_converge() -> None:
    triangle, unary = [[0, 1], [1, 2], [2, 0]], -9 * np.eye(3)
    exact = solve_game(unary, triangle, 2)
    assert exact.upper > exact.lower + 0.1 and exact.converged
    assert solve_game(unary, triangle, 2, tolerance=0.5).upper == pytest.approx(exact.upper, abs=0.5)
    with pytest.raises(ValueError, match="tolerance"):
        solve_game(unary, triangle, 2, tolerance=-1)
