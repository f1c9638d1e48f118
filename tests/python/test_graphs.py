import json
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from conftest import Command
from numpy.testing import assert_array_equal
from sklearn.model_selection import cross_val_score

from arcut import Graph, GraphClassifier, GridClassifier, best_labelling, grid_loss, loss

STEPS = np.column_stack([np.arange(89), np.arange(1, 90)])


def chains(classes: int) -> tuple[list[Any], list[Any]]:
    """A noisy reading for each class, from a switch that moves every 15 steps."""
    random = np.random.RandomState(0)
    labels = np.arange(90) // 15 % classes
    return [random.normal(np.eye(classes)[labels], 0.7) for _ in range(4)], [labels] * 4


@pytest.mark.parametrize("classes", [2, 3])
def test_trains_and_answers_as_the_command_does(classes: int, command: Command) -> None:
    readings, y = chains(classes)
    shared = {"edges": STEPS.tolist(), "labels": y[0].tolist()}
    examples = [{"node_features": x.tolist(), **shared} for x in readings]
    Path("graphs.json").write_text(json.dumps(examples))
    command("train", "graphs.json", "--lambda", "0.01", "-o", "theirs.json")
    command("predict", "theirs.json", "graphs.json", "-o", "answers.csv")

    graphs = [(x, STEPS) for x in readings]
    ours = GraphClassifier(lambda_=0.01).fit(graphs, y)
    ours.save("ours.json")
    assert Path("ours.json").read_text() == Path("theirs.json").read_text()
    assert ours.score(graphs, y) == 1 - command("eval", "ours.json", "graphs.json")["hamming"]
    for model in (GraphClassifier.load("theirs.json"), pickle.loads(pickle.dumps(ours))):
        assert_array_equal(np.concatenate(model.predict(graphs)), pd.read_csv("answers.csv")["label"])


def test_a_last_axis_has_each_classs_features() -> None:
    readings, y = chains(3)
    graphs = [Graph(np.stack([x, np.ones_like(x)], axis=1), STEPS) for x in readings]
    assert cross_val_score(GraphClassifier(lambda_=0.01), graphs, y, cv=2, error_score="raise").mean() > 0.9


def test_keeps_known_labels() -> None:
    readings, y = chains(2)
    model = GraphClassifier(lambda_=0.01).fit([Graph(x, STEPS) for x in readings], y)
    assert_array_equal(model.predict([Graph(readings[0], STEPS, known=1 - y[0])])[0], 1 - y[0])


@pytest.mark.parametrize(
    "graph, labels, message",
    [
        (([[1], [2]], [[0, 2]]), [[0, 1]], "there is no node 2"),
        (([[1], [2]], [[0, 1]], [[-1]]), [[0, 1]], "negative"),
        (([[1], [2]], [[0, 1]]), [[0, 257]], "y must hold whole numbers"),
        (([[1], [2]], [[0, 1]]), [], "X has 1 graphs, but y has labels for 0"),
        (np.ones((2, 2)), [[0, 1]], "X must be a list of graphs"),
    ],
)
def test_bad_input(graph: Any, labels: Any, message: str) -> None:
    with pytest.raises(ValueError, match=message):
        GraphClassifier().fit([graph], labels)


@pytest.mark.parametrize("shape, classes", [((12, 18), 2), ((12, 18), 3), ((4, 6, 18), 2)])
def test_a_grid_model_saves_and_shows_its_work(shape: tuple[int, ...], classes: int, tmp_path: Path) -> None:
    random = np.random.RandomState(0)
    truth = np.broadcast_to(np.arange(18) * classes // 18, shape)
    features = [random.normal(np.eye(classes)[truth], 0.7) for _ in range(4)]
    guides = [random.normal(truth, 0.1) for _ in features]
    labels = [np.where(random.rand(*shape) < 0.1, (truth + 1) % classes, truth) for _ in features]
    labels[0][0] = -1
    GridClassifier().fit(features, labels, guides).save(tmp_path / "grid.json")

    model = GridClassifier.load(tmp_path / "grid.json")
    assert model.score(features, [truth] * 4, guides) > 0.97
    assert model.edge_weights_.shape == (3,)
    mended = model.mend(features, labels, guides)
    assert np.mean(mended[1] != truth) < 0.03 and np.all(mended[0][0] == -1)
    game = model.games(features, guides)[1]
    assert_array_equal(best_labelling(*game).reshape(shape), model.predict(features, guides)[1])
    with pytest.raises(ValueError, match="trained with guides"):
        model.predict(features)
    with pytest.raises(ValueError, match="last axis of channels"):
        model.predict([truth[0, 0]], [truth[0, 0]])
    with pytest.raises(ValueError, match="labels must have the grid's shape"):
        model.fit(features, [truth.T] * 4)


def test_a_game_is_the_weights_times_the_features() -> None:
    readings, y = chains(3)
    model = GraphClassifier(lambda_=0.01).fit([(x, STEPS) for x in readings], y)
    unary, edges, weights = model.games([(readings[0], STEPS)])[0]
    assert unary == pytest.approx(readings[0] @ model.node_weights_.T + model.intercept_, abs=1e-5)
    assert_array_equal(edges, STEPS)
    assert_array_equal(weights, model.edge_weights_[0])


@pytest.mark.parametrize("classes", [(), (3,)])
@pytest.mark.parametrize("weight_shape", [(), (5, 6), (2, 5, 6), (4, 5, 6)])
def test_gradients_have_their_arguments_shapes(classes: tuple[int], weight_shape: tuple[int, ...]) -> None:
    random = np.random.RandomState(0)
    unary, labels = random.randn(5, 6, *classes), random.randint(-1, 2, (5, 6))
    weight = random.uniform(0.1, 0.5, weight_shape)
    value, by_unary, by_weight = grid_loss(unary, weight, labels)
    unary_step, weight_step = (1e-8 * random.standard_normal(np.shape(each)) for each in (unary, weight))
    change = grid_loss(unary + unary_step, weight + weight_step, labels).value - value
    assert change == pytest.approx(np.sum(by_unary * unary_step) + np.sum(by_weight * weight_step), abs=1e-12)
    assert np.shape(by_weight) == weight_shape


def test_one_weight_for_all_edges_has_one_gradient() -> None:
    readings, y = chains(3)
    each = loss(readings[0], STEPS, np.full(89, 0.5), y[0])
    assert loss(readings[0], STEPS, 0.5, y[0]).by_weights == each.by_weights.sum()
