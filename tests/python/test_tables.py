import pickle
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from conftest import BUNDLED, PROJECT, Command
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.datasets import load_iris, make_multilabel_classification
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from arcut import Classifier, SemiSupervisedClassifier

X, Y = load_iris(return_X_y=True)
FEW = np.where(np.arange(len(Y)) % 3 == 0, Y, -1)
ROWS, TAGS = make_multilabel_classification(200, n_classes=4, random_state=0)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("estimator", [Classifier(), SemiSupervisedClassifier()], ids=repr)
def test_scikit_learns_own_checks(estimator: Any) -> None:
    check_estimator(estimator)


def table_of(kind: str) -> tuple[Any, Any]:
    if kind == "pima":
        table = pd.read_csv(BUNDLED / "pima.csv")
        return table.drop(columns="diabetes"), table["diabetes"]
    if kind == "tags":
        return pd.DataFrame(ROWS).add_prefix("f"), pd.DataFrame(TAGS).add_prefix("tag")
    # The command orders these classes otherwise than NumPy does.
    names = {"three": ["b", "C", "a"], "two": ["Yes", "no", "Yes"], "numbers": [10, 9, -3]}[kind]
    return pd.DataFrame(X).add_prefix("f"), pd.Series(np.array(names)[Y], name="kind")


@pytest.mark.parametrize("kind", ["pima", "two", "three", "numbers", "tags"])
def test_trains_and_answers_as_the_command_does(kind: str, command: Command) -> None:
    rows, y = table_of(kind)
    pd.concat([rows, y], axis=1).to_csv("table.csv", index=False)
    command("train", "table.csv", "--labels", ",".join(pd.DataFrame(y)), "--seed", "7", "-o", "theirs.json")
    ours = Classifier(seed=7).fit(rows, y)
    theirs = Classifier.load("theirs.json")
    assert_array_equal(ours.classes_, theirs.classes_)
    assert_array_equal(ours.decision_function(rows), theirs.decision_function(rows))
    assert_array_equal(ours.predict(rows), theirs.predict(rows))
    assert np.mean(ours.predict(rows) == y.to_numpy()) > 0.75

    ours.save("ours.json")
    command("predict", "ours.json", "table.csv", "-o", "answers.csv")
    assert_array_equal(pd.read_csv("answers.csv").squeeze(), ours.predict(rows))
    command("predict", "ours.json", "table.csv", "--probabilities", "-o", "chances.csv")
    written = pd.read_csv("chances.csv")
    chances = pd.DataFrame(ours.predict_proba(rows), columns=ours.classes_.astype(str))
    if kind in ("pima", "two"):
        chances = chances[["pos" if kind == "pima" else "Yes"]]
        assert_array_equal(ours.classes_[ours.predict_proba(rows).argmax(axis=1)], ours.predict(rows))
    elif kind != "tags":
        chances = chances[[name.removeprefix("kind=") for name in written]]
    assert_allclose(written, chances, atol=1e-4)


def test_models_cross_to_and_from_javascript() -> None:
    model = Classifier(features="linear").fit(X, np.array(["a", "b", "c"])[Y])
    model.save("ours.json")
    script = f"""
        import {{ readFileSync, writeFileSync }} from 'node:fs';
        import {{ load }} from 'arcut';
        const arcut = await load();
        const model = arcut.readModel(readFileSync('{Path.cwd()}/ours.json'));
        writeFileSync('{Path.cwd()}/theirs.json', arcut.writeModel(model));
        console.log(arcut.predict(model, {X.tolist()}).classes.join(' '));"""
    printed = subprocess.check_output(["node", "--input-type=module", "-e", script], cwd=PROJECT, text=True)
    assert_array_equal(printed.split(), model.predict(X))
    assert_array_equal(Classifier.load("theirs.json").predict_proba(X), model.predict_proba(X))


@pytest.mark.parametrize("linked", [False, True])
def test_fills_as_the_command_does(linked: bool, command: Command) -> None:
    rows = np.random.RandomState(0).normal(X, 2)
    table = pd.DataFrame(rows).add_prefix("f").assign(kind=np.array(["b", "C", "a", ""])[FEW])
    starts = np.flatnonzero(Y[:-1] == Y[1:])
    pd.DataFrame({"from": starts, "to": starts + 1}).to_csv("links.csv", index=False)
    table.to_csv("table.csv", index=linked, index_label="id")
    links = ["--links", "links.csv", "--id", "id"] if linked else []
    outputs = ["-o", "filled.csv", "--save-model", "m.json"]
    report = command("fill", "table.csv", "--labels", "kind", *links, *outputs)

    adjacency = sparse.coo_matrix((np.ones(len(starts)), (starts, starts + 1)), shape=(150, 150))
    y = table.pop("kind").astype(object).where(FEW != -1, -1)
    ours = SemiSupervisedClassifier().fit(table, y, adjacency if linked else None)
    assert_array_equal(ours.transduction_, pd.read_csv("filled.csv")["kind"])
    assert_array_equal(ours.predict_proba(table), Classifier.load("m.json").predict_proba(table))
    assert ours.validation_["validation_error"] == report["columns"][0]["validation_error"]
    assert ours.validation_["used_links"] == linked


@pytest.mark.parametrize("estimator, y", [(Classifier, Y), (SemiSupervisedClassifier, FEW)])
def test_works_in_pipelines_and_searches(estimator: Any, y: Any) -> None:
    pipeline = make_pipeline(StandardScaler(), estimator(features="linear"))
    assert cross_val_score(pipeline, X, y, cv=2, error_score="raise").mean() > 0.8
    search = GridSearchCV(pipeline, {f"{estimator.__name__.lower()}__lambda_": [1e-3, 0.1]}, cv=2).fit(X, y)
    assert search.score(X, Y) > 0.8
    copy = pickle.loads(pickle.dumps(search))
    assert_array_equal(copy.decision_function(X), search.decision_function(X))


def test_layouts_and_threads_change_nothing() -> None:
    options: dict[str, Any] = {"features": "linear", "scaling": "standard", "lambda_": 0.01}
    expected = Classifier(**options).fit(ROWS, TAGS).predict(ROWS)
    compressed = sparse.csr_matrix(ROWS[:, ::-1])
    unsorted = sparse.csr_matrix((compressed.data, 19 - compressed.indices, compressed.indptr))
    for rows in (np.asfortranarray(ROWS), ROWS.astype(np.float32), sparse.csc_matrix(ROWS), unsorted):
        model = Classifier(threads=1, **options).fit(rows, sparse.csr_matrix(TAGS))
        assert_array_equal(model.predict(rows), expected)


def test_large_offsets_keep_their_digits() -> None:
    times = 1.7e9 + np.arange(20.0)[:, None]
    assert Classifier().fit(times, np.arange(20) >= 10).score(times, np.arange(20) >= 10) >= 0.9


def test_completes_labels() -> None:
    tags = np.column_stack([TAGS, TAGS[:, 0]]).astype(float)
    tags[0, 1] = np.nan
    model = Classifier(given=0.5, features="linear").fit(ROWS, tags)
    known = np.where(np.arange(5) < 4, tags, np.nan)
    assert np.mean(model.predict(ROWS, known)[:, 4] == tags[:, 4]) > 0.97
    assert np.mean(model.predict(ROWS)[:, 4] == tags[:, 4]) < 0.97


def test_levels_count_from_the_decision_at_any_cost() -> None:
    model = Classifier(miss_cost=4, features="linear").fit(ROWS, TAGS)
    assert_array_equal(model.decision_function(ROWS) > 0, model.predict(ROWS))


def test_groups_keep_tuning_from_memorising_patients() -> None:
    random = np.random.default_rng(0)
    patients = np.repeat(np.arange(60), 5)
    rows = random.normal(size=(60, 4))[patients] + 0.02 * random.normal(size=(300, 4))
    coins = random.integers(2, size=60)[patients]
    strangers = random.normal(size=(200, 4))

    def boldness(groups: Any) -> float:
        return float(Classifier().fit(rows, coins, groups=groups).predict_proba(strangers)[:, 0].std())

    assert boldness([f"p{number}" for number in patients]) < boldness(None) / 2
    with pytest.raises(ValueError, match="one entry for each row"):
        Classifier().fit(rows, coins, groups=patients[1:])


def test_warns() -> None:
    with pytest.warns(ConvergenceWarning, match="after 1 passes"):
        Classifier(lambda_=1e-6, max_passes=1).fit(X, Y)
    with pytest.warns(UserWarning, match="-1 is taken as a class"):
        assert SemiSupervisedClassifier().fit(X, np.where(Y == 0, 1, -1)).classes_.tolist() == [-1, 1]


@pytest.mark.parametrize(
    "options, y, message",
    [
        ({"lambda_": -1}, Y, "lambda takes a number from"),
        ({"loss": "square"}, Y, r"loss must be one of \['arc', 'hinge'\]"),
        ({"max_rank": -1}, Y, "max_rank cannot be -1"),
        ({"seed": 1.5}, Y, "seed cannot be 1.5"),
        ({"threads": -1}, Y, "threads takes"),
        ({"label_noise": (0.1, 0.2)}, Y, "takes one rate of wrong labels"),
        ({"edges": "vectors", "label_vectors": [1, 2]}, Y, "label_vectors must be a 2-D array"),
        ({}, np.column_stack([Y, Y]), "a label must be 0, 1, or -1 for unknown"),
        ({}, np.column_stack([Y, Y]) / 2, "y must hold whole numbers"),
        ({}, np.array(["", "a", "b"])[Y], "a name of its own"),
        ({}, Y * 0, "only one class"),
    ],
)
def test_bad_training_input_leaves_no_model(options: dict[str, Any], y: Any, message: str) -> None:
    model = Classifier(lambda_=0.1).fit(X, Y).set_params(**options)
    with pytest.raises(ValueError, match=message):
        model.fit(X, y)
    with pytest.raises(NotFittedError):
        model.predict(X)


def test_other_bad_input() -> None:
    model = Classifier(features="linear", scaling="standard", lambda_=0.1, probabilities=False).fit(X, Y)
    with pytest.raises(ValueError, match="row 0 has an infinite feature"):
        model.predict([[np.inf, 0, 0, 0]])
    assert not hasattr(model, "predict_proba")
    with pytest.raises(ValueError, match="adjacency must have the shape"):
        SemiSupervisedClassifier().fit(X, FEW, np.eye(3))
    with pytest.raises(ValueError, match="no row has a label"):
        SemiSupervisedClassifier().fit(X, np.full(len(X), -1))
    with pytest.raises(ValueError, match="a multi-label model is needed"):
        Classifier.load(PROJECT / "core/tasks/segment/default_model.json")
