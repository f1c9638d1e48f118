"""Learning on real pictures, from training labels with simulated errors. It needs the Python package."""

from itertools import product
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from scipy.ndimage import gaussian_filter, map_coordinates  # type: ignore[import]

from .accuracy_peers import Errors

LABEL_KINDS = ("clean", "outlines", "patches", "specks")


def drawn_badly(truth: Any, kind: str, classes: int, random: Any) -> Any:
    def waves(length: float) -> Any:
        return gaussian_filter(random.randn(*truth.shape), length)

    if kind == "outlines":
        bends = np.array([waves(len(truth) / 40), waves(len(truth) / 40)])
        bends *= 2 / bends.std(axis=(1, 2), keepdims=True)
        return map_coordinates(truth, np.indices(truth.shape) + bends, order=0, mode="nearest")
    is_wrong = np.zeros(truth.shape, bool)
    if kind == "patches":
        heights = waves(3)
        is_wrong = heights > np.quantile(heights, 0.9)
    elif kind == "specks":
        is_wrong = random.rand(*truth.shape) < 0.15
    others = (truth + random.randint(1, classes, truth.shape)) % classes
    return np.where(is_wrong & (truth >= 0), others, truth)


def wrong_share(answers: Any, labels: Any) -> float:
    return float(np.mean((np.array(answers) != labels)[labels >= 0]))


def cut_by_hand(evidence: Any, picture: Any, weight: float, decay: float) -> Any:
    """Takes the evidence as it is. An edge's weight falls with contrast, as in `GridClassifier`."""
    import arcut  # type: ignore[import]

    colours = picture.astype(float)
    down, right = (np.square(np.diff(colours, axis=axis)).sum(axis=2) for axis in (0, 1))
    scale = (down.size + right.size) / (2 * (down.sum() + right.sum()))
    changes = np.pad(down, [(0, 1), (0, 0)]), np.pad(right, [(0, 0), (0, 1)])
    weights = [weight * np.exp(-decay * scale * change) for change in changes]
    return arcut.best_grid_labelling(evidence, weights, neighbours=4)


def picture_errors(path: Path, kind: str, with_peers: bool) -> Errors:
    """Trains on a random half of the pictures: five times for two classes, and once for more."""
    with np.load(path) as data:
        pictures, evidence = data["pictures"], data["evidence"].astype(float)
        truth = data["labels"].astype(int)
    import arcut

    features = evidence.reshape(*truth.shape, -1)
    classes = truth.max() + 1

    def cuts(chosen: Any, setting: tuple[float, float]) -> list[Any]:
        return [cut_by_hand(evidence[index], pictures[index], *setting) for index in chosen]

    runs = []
    for seed in range(5 if classes == 2 else 1):
        random = np.random.RandomState(seed)
        train, test = np.array_split(random.permutation(len(truth)), 2)
        labels = np.array([drawn_badly(truth[index], kind, classes, random) for index in train])
        answers = {}
        for name, loss in {"ARC": "arc", "hinge": "hinge"}.items():
            if with_peers or name == "ARC":
                model = arcut.GridClassifier(loss=loss).fit(features[train], labels, pictures[train])
                answers[name] = model.predict(features[test], pictures[test])
        if with_peers:
            settings = product(2.0 ** np.arange(-1, 7), (0, 1))
            best = min(settings, key=lambda setting: wrong_share(cuts(train, setting), labels))
            answers["searched cut"] = cuts(test, best)
        runs.append({name: wrong_share(said, truth[test]) for name, said in answers.items()})
    return {name: fmean(run[name] for run in runs) for name in runs[0]}
