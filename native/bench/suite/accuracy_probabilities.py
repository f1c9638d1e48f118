"""Scores ARC's probabilities on public tables, beside those of a tuned logistic regression."""

import subprocess
from dataclasses import dataclass
from io import StringIO
from typing import Any, Callable

import numpy as np
import pandas  # type: ignore[import]
from sklearn import datasets  # type: ignore[import]
from sklearn.ensemble import RandomForestClassifier  # type: ignore[import]
from sklearn.model_selection import GridSearchCV, KFold  # type: ignore[import]

from .accuracy_data import as_arrays
from .accuracy_peers import Errors, logistic
from .setup import BUNDLED, Setup


@dataclass(frozen=True)
class FromR:
    package: str
    name: str
    classes: str  # the column that holds them


FROM_R = {
    "sonar": FromR("mlbench", "Sonar", "Class"),
    "ionosphere": FromR("mlbench", "Ionosphere", "Class"),
    "vehicle": FromR("mlbench", "Vehicle", "Class"),
    "satellite": FromR("mlbench", "Satellite", "classes"),
    "house-votes": FromR("mlbench", "HouseVotes84", "Class"),
    "spam": FromR("kernlab", "spam", "type"),
    "caravan": FromR("kernlab", "ticdata", "CARAVAN"),
    "lending-club": FromR("modeldata", "lending_club", "Class"),
}
FROM_SCIKIT_LEARN = ("iris", "wine", "breast_cancer", "digits")
FROM_BUNDLE = ("pima", "wisconsin")
FROM_DATA = ("glass", "ecoli", "winequality-red", "phoneme", "german")
TABLES = (*FROM_DATA, *FROM_BUNDLE, *FROM_SCIKIT_LEARN, *FROM_R)


def read_table(setup: Setup, name: str) -> tuple[Any, Any]:
    """The features and the classes."""
    if name in FROM_SCIKIT_LEARN:
        features, classes = getattr(datasets, f"load_{name}")(return_X_y=True, as_frame=True)
        return features, classes
    if name in FROM_R:
        source = FROM_R[name]
        script = f"data({source.name}, package='{source.package}'); write.csv({source.name}, row.names=FALSE)"
        table = pandas.read_csv(StringIO(subprocess.check_output(["Rscript", "-e", script], text=True)))
        return table.drop(columns=source.classes), table[source.classes]
    if name in FROM_BUNDLE:
        table = pandas.read_csv(BUNDLED / f"{name}.csv")
    else:
        table = pandas.read_csv(setup.data / "tables" / f"{name}.csv", header=None).add_prefix("x")
    return table.iloc[:, :-1], table.iloc[:, -1]


def log_loss(chances: Any, truth: Any) -> float:
    """`chances` has a column for each class, by name."""
    of_truth = chances.to_numpy()[np.arange(len(truth)), chances.columns.get_indexer(truth)]
    return float(-np.log(np.maximum(of_truth, 1e-15)).mean())


def peer_losses(train: Any, test: Any) -> Errors:
    means = train.mean(numeric_only=True)
    data = as_arrays(train.fillna(means), test.fillna(means), ["y"])
    answers = data.answers[:, 0]

    def score(model: Any, features: Any, truth: Any) -> float:
        seen = np.isin(truth, model.classes_)  # a fold may lack a rare class
        chances = pandas.DataFrame(model.predict_proba(features[seen]), columns=model.classes_)
        return -log_loss(chances, truth[seen])

    folds = KFold(5, shuffle=True, random_state=0)
    models = {"logistic": GridSearchCV(logistic(), {"C": np.logspace(-3, 2, 11)}, scoring=score, cv=folds),
              "forest": RandomForestClassifier(200, random_state=0)}
    return {name: -score(model.fit(data.features, answers), data.test_features, data.truth[:, 0])
            for name, model in models.items()}


def probability_losses(setup: Setup, arcut: Callable[..., str], with_peers: bool, name: str) -> Errors:
    """Every third row is held out, unless the other rows lack its class."""
    features, classes = read_table(setup, name)
    table = features.assign(y=[f"class{number}" for number in classes.factorize()[0]])
    held_out = np.arange(len(table)) % 3 == 2
    train = table[~held_out]
    test = table[held_out & table.y.isin(train.y)]
    train_file, test_file, model = (setup.scratch / file for file in ("train.csv", "test.csv", "model.json"))
    train.to_csv(train_file, index=False)
    test.to_csv(test_file, index=False)

    # One table names its categories as ranges, such as "0%" and "1 - 10%", which look like damaged numbers.
    categories = [f"--categories={column}" for column in train.select_dtypes(object)]
    arcut("train", train_file, "--labels", "y", "-o", model, *categories)
    chances = pandas.read_csv(StringIO(arcut("predict", model, test_file, "--probabilities")))
    if list(chances) == ["y"]:
        chances = pandas.DataFrame({"y=class0": 1 - chances.y, "y=class1": chances.y})
    return {"ARC": log_loss(chances, "y=" + test.y)} | (peer_losses(train, test) if with_peers else {})
