"""The scikit-learn methods that ARC's accuracy is held to, and their shares of wrong answers."""

from typing import Any

import numpy as np
from sklearn.base import clone  # type: ignore[import]
from sklearn.dummy import DummyClassifier  # type: ignore[import]
from sklearn.ensemble import RandomForestClassifier  # type: ignore[import]
from sklearn.linear_model import LogisticRegression  # type: ignore[import]
from sklearn.model_selection import GridSearchCV, KFold  # type: ignore[import]
from sklearn.preprocessing import scale  # type: ignore[import]
from sklearn.semi_supervised import LabelSpreading, SelfTrainingClassifier  # type: ignore[import]
from sklearn.svm import SVC, LinearSVC  # type: ignore[import]

from .accuracy_data import Arrays

Errors = dict[str, float]

LINEAR_GRID = {"C": [0.001, 0.01, 0.1, 1, 10]}
WIDE = 1000  # features; past this the Gaussian SVM and the forest are too slow


def tuned(model: Any, grid: dict[str, Any]) -> Any:
    return GridSearchCV(model, grid, cv=KFold(3, shuffle=True, random_state=0))


def logistic() -> Any:
    return LogisticRegression(max_iter=1000)


def answers_of(model: Any, features: Any, answers: Any, test_features: Any) -> Any:
    # With fewer rows outside the commonest class, a fold could be left with a single class.
    learnable = len(answers) - np.unique(answers, return_counts=True)[1].max() >= 10
    return (clone(model) if learnable else DummyClassifier()).fit(features, answers).predict(test_features)


def supervised_errors(data: Arrays) -> Errors:
    """One model for each target, tuned on the training rows."""
    width = data.features.shape[1]
    models = {"constant": DummyClassifier(),
              "logistic": tuned(logistic(), LINEAR_GRID),
              "linear SVM": tuned(LinearSVC(dual=False), LINEAR_GRID)}
    if width <= WIDE:
        models["Gaussian SVM"] = tuned(SVC(), {"C": [0.3, 1, 3, 10], "gamma": np.array([0.3, 1, 3]) / width})
        models["forest"] = RandomForestClassifier(200, random_state=0)

    def error(model: Any) -> float:
        found = [answers_of(model, data.features, column, data.test_features) for column in data.answers.T]
        return float(np.mean(np.column_stack(found) != data.truth))

    return {name: error(model) for name, model in models.items()}


def log_loss(chances: Any, classes: Any, truth: Any) -> float:
    """`chances` has a column for each of `classes`. Rows of any other class are left out."""
    of_truth = chances[np.equal.outer(np.array(truth, object), np.array(classes, object))]
    return float(-np.log(np.maximum(of_truth, 1e-15)).mean())


def log_losses(data: Arrays) -> Errors:
    def score(model: Any, features: Any, truth: Any) -> float:
        return -log_loss(model.predict_proba(features), model.classes_, truth)

    folds = KFold(5, shuffle=True, random_state=0)
    models = {"logistic": GridSearchCV(logistic(), {"C": np.logspace(-3, 2, 11)}, scoring=score, cv=folds),
              "forest": RandomForestClassifier(200, random_state=0)}
    return {name: -score(model.fit(data.features, data.answers[:, 0]), data.test_features, data.truth[:, 0])
            for name, model in models.items()}


def completion_errors(data: Arrays, seed: int) -> Errors:
    """A logistic regression for each label also gets the given labels: 1 or -1, and 0 where hidden."""
    random = np.random.default_rng(seed)

    def half_of(labels: Any) -> Any:
        count = labels.shape[1]
        is_given = random.permuted(np.broadcast_to(np.arange(count) < count // 2, labels.shape), axis=1)
        return np.where(labels == "1", 1, -1) * is_given

    given, test_given = half_of(data.answers), half_of(data.truth)
    model = tuned(logistic(), LINEAR_GRID)
    found = [answers_of(model, np.hstack([data.features, np.delete(given, label, axis=1)]), answers,
                        np.hstack([data.test_features, np.delete(test_given, label, axis=1)]))
             for label, answers in enumerate(data.answers.T)]
    return {"logistic": float(np.mean((np.column_stack(found) != data.truth)[test_given == 0]))}


def fill_errors(features: Any, classes: Any, blank: Any) -> Errors:
    """Untuned, as there may be few labels to tune on."""
    points = scale(features)
    known = np.where(blank, -1, classes)
    supervised = {"constant": DummyClassifier(), "logistic": logistic(), "Gaussian SVM": SVC()}
    found = {name: model.fit(points[~blank], classes[~blank]).predict(points)
             for name, model in supervised.items()}
    found["LabelSpreading"] = LabelSpreading(kernel="knn").fit(points, known).transduction_
    found["self-training"] = SelfTrainingClassifier(logistic()).fit(points, known).predict(points)
    return {name: float(np.mean((answers != classes)[blank])) for name, answers in found.items()}
