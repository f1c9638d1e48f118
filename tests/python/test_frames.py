"""Data frames as people hold them, and the parts of scikit-learn's contract that its own checks leave out."""

import pickle
from typing import Any

import networkx
import numpy as np
import pandas as pd
import pytest
from conftest import Command
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.datasets import make_multilabel_classification
from sklearn.ensemble import BaggingClassifier, StackingClassifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from arcut import Classifier, SemiSupervisedClassifier

QUICK: dict[str, Any] = {"features": "linear", "scaling": "standard"}


def loans() -> tuple[Any, Any]:
    random = np.random.RandomState(0)
    table = pd.DataFrame({
        "amount": random.lognormal(8, 1, 300).round(2),
        "purpose": random.choice(["car", "flat, small", 'the "rest"'], 300),
        "region": pd.Categorical(random.choice(["east", "west", "north"], 300)),
        "insured": random.rand(300) < 0.4,
        "children": pd.array(random.randint(4, size=300), dtype="Int64"),
    })
    risk = 2 * (table.purpose == "car") - 2 * table.insured + 0.5 * random.normal(size=300)
    y = pd.Series(np.where(risk > 0.5, "bad", "good"), name="credit")
    table.loc[::17, "purpose"] = None
    table.loc[::19, "amount"] = np.nan
    table.loc[::23, "children"] = pd.NA
    return table, y


X, Y = loans()


def test_a_frame_means_what_its_file_means_to_the_command(command: Command) -> None:
    X.assign(credit=Y).to_csv("loans.csv", index=False)
    command("train", "loans.csv", "--labels", "credit", "-o", "theirs.json")
    ours, theirs = Classifier().fit(X, Y), Classifier.load("theirs.json")
    assert ours.score(X, Y) > 0.85
    assert_array_equal(ours.predict_proba(X), theirs.predict_proba(X))
    assert_array_equal(theirs.feature_names_in_, X.columns)
    assert_array_equal(theirs.predict(X[X.columns[::-1]]), ours.predict(X.to_numpy()))

    ours.save("ours.json")
    command("predict", "ours.json", "loans.csv", "-o", "answers.csv")
    assert_array_equal(pd.read_csv("answers.csv").credit, ours.predict(X))


def test_odd_cells_keep_their_rows_and_meanings() -> None:
    table = pd.DataFrame({"area": ["NA", "EU", None] * 20, "code": pd.Categorical([3, 1, None] * 20)})
    y = [0, 1, 2] * 20
    for columns in (["area"], ["code"], ["area", "code"]):
        model = Classifier(**QUICK).fit(table[columns], y)
        assert_array_equal(model.predict(table[columns]), y)
        assert model.predict(table[columns][2:3]).tolist() == [2]
    with pytest.warns(UserWarning, match="training never saw"):
        model.predict(table.replace("EU", "AS"))
    with pytest.raises(ValueError, match="lacks"):
        model.predict(table[["area"]])


@pytest.mark.parametrize("mark", [None, np.nan, pd.NA])
def test_missing_labels_are_unknown(mark: Any) -> None:
    y = Y.astype(object)
    y[::3] = mark
    model = Classifier(**QUICK).fit(X, y)
    assert model.classes_.tolist() == ["bad", "good"]
    assert model.score(X, y) == model.score(X[y.notna()], Y[y.notna()])
    assert np.mean(SemiSupervisedClassifier().fit(X, y).transduction_ == Y) > 0.9


def test_searches_score_the_known_labels_of_a_matrix() -> None:
    rows, tags = make_multilabel_classification(200, n_classes=3, random_state=0)
    tags[::2, 0] = -1
    search = GridSearchCV(Classifier(**QUICK), {"lambda_": [1e3, 1e-3]}, cv=2, error_score="raise")
    assert search.fit(rows, tags).best_params_ == {"lambda_": 1e-3}
    nullable = pd.DataFrame(tags).astype("Int64").replace(-1, pd.NA)
    assert search.score(rows, nullable) == search.score(rows, tags)


def test_frames_go_through_pipelines_and_searches() -> None:
    pipeline = make_pipeline(FunctionTransformer(), Classifier(**QUICK))
    search = GridSearchCV(pipeline, {"classifier__lambda_": [1e3, 1e-3]}, cv=2, error_score="raise")
    assert cross_val_score(search, X, Y, cv=2, error_score="raise").mean() > 0.85


def test_ensembles_use_the_methods_that_can_work() -> None:
    rows = pd.get_dummies(X[["purpose", "insured"]]).astype(float)
    bare = Classifier(**QUICK, lambda_=1e-3, probabilities=False)
    bagged = BaggingClassifier(bare, n_estimators=3, random_state=0)
    for ensemble in (bagged, StackingClassifier([("arc", bare)], cv=2)):
        assert ensemble.fit(rows, Y).score(rows, Y) > 0.85


def test_settings_train_the_same_model() -> None:
    for options in ({"miss_cost": 3, "positive": "bad"}, {"label_noise": (0.1, 0.05)}, {"gamma": 2}):
        model = Classifier(**options).fit(X, Y)
        again = clone(Classifier(**model.settings_)).fit(X, Y)
        assert_array_equal(again.predict_proba(X), model.predict_proba(X))


def test_the_positive_class_is_the_one_that_is_dear_to_miss() -> None:
    rows = X[["amount", "purpose"]]
    found = {name: Classifier(**QUICK, miss_cost=20, positive=name).fit(rows, Y) for name in ("bad", "good")}
    assert np.mean(found["bad"].predict(rows) == "bad") > np.mean(found["good"].predict(rows) == "bad") + 0.2
    with pytest.raises(ValueError, match="fair"):
        Classifier(positive="fair").fit(rows, Y)


def test_doubts_name_the_planted_errors() -> None:
    sizes, y = np.arange(100.0)[:, None], np.repeat([10, 20], 50)
    y[[2, 97]] = [20, 10]
    doubts = Classifier(**QUICK).fit(sizes, y).doubts(sizes, y, 2)
    found = sorted((doubt.row, doubt.recorded, doubt.answer) for doubt in doubts)
    assert found == [(2, 20, 10), (97, 10, 20)]


def test_a_network_needs_no_features() -> None:
    graph = networkx.relabel_nodes(networkx.planted_partition_graph(2, 40, 0.3, 0.01, seed=1), "n{}".format)
    truth = pd.Series(["left"] * 40 + ["right"] * 40, index=list(graph)).sample(frac=1, random_state=0)
    y = truth.where(np.arange(80) % 4 == 0)
    matrix = networkx.to_scipy_sparse_array(graph, list(y.index))
    for rows, links in ((None, graph), (np.empty((80, 0)), matrix)):
        model = pickle.loads(pickle.dumps(SemiSupervisedClassifier().fit(rows, y, links)))
        assert_array_equal(model.transduction_, truth)
        assert_array_equal(model.classes_[model.label_distributions_.argmax(axis=1)], truth)
        assert_allclose(model.label_distributions_.sum(axis=1), 1)
        assert not hasattr(model, "predict_proba")
        with pytest.raises(ValueError, match="cannot label new rows"):
            model.predict(np.empty((1, 0)))


def test_the_classifier_for_new_rows_is_trained_on_first_use() -> None:
    model = SemiSupervisedClassifier().fit(X, Y.where(np.arange(300) % 3 == 0))
    assert model._fitted._model is None
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict_proba(X), model.predict_proba(X))
