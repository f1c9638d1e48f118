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

from arcut import Graph, GraphClassifier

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
