"""The tables that `fill`'s parts and constants are judged on. Pima, Wisconsin and SPECT stay out."""

from pathlib import Path
from typing import Any, Callable

import numpy as np
from sklearn import datasets  # type: ignore[import]

Table = Any  # the features and the classes, as scikit-learn returns them
Maker = Callable[[int], Table]  # from a seed


def from_file(path: Path) -> Maker:
    """A CSV file with no header and its class last."""

    def make(_: int) -> Table:
        cells = np.loadtxt(path, dtype=str, delimiter=",")
        return cells[:, :-1], cells[:, -1]

    return make


def bundled(load: Callable[..., Table]) -> Maker:
    return lambda _: load(return_X_y=True)


def moons(rows: int, noise: float) -> Maker:
    return lambda seed: datasets.make_moons(rows, noise=noise, random_state=seed)


def circles(seed: int) -> Table:
    return datasets.make_circles(600, noise=0.12, factor=0.5, random_state=seed)


def clusters(rows: int, columns: int, informative: int, classes: int) -> Maker:
    """Guyon's Gaussian clusters at the corners of a hypercube, among columns of noise."""
    return lambda seed: datasets.make_classification(
        rows, columns, n_informative=informative, n_redundant=0, n_classes=classes, random_state=seed)


def chessboard(seed: int) -> Table:
    points = np.random.default_rng(seed).uniform(0, 4, (1000, 2))
    return points, points.astype(int).sum(axis=1) % 2


def noisy_plane(seed: int) -> Table:
    """The classes follow a logistic model, and every other column is seen only through its exponential."""
    random = np.random.default_rng(seed)
    points = random.normal(size=(700, 10))
    classes = points @ random.normal(0, 0.6, 10) + random.logistic(size=len(points)) > 0.7
    points[:, ::2] = np.exp(points[:, ::2])
    return points, classes


def small_tables(data: Path) -> dict[str, Maker]:
    public = ("glass", "ecoli", "winequality-red", "phoneme", "german")
    return {name: from_file(data / "tables" / f"{name}.csv") for name in public} | {
        "iris": bundled(datasets.load_iris),
        "wine": bundled(datasets.load_wine),
        "wdbc": bundled(datasets.load_breast_cancer),
        "digits": bundled(datasets.load_digits),
        "moons": moons(400, 0.1),
        "circles": circles,
        "chessboard": chessboard,
        "clusters": clusters(800, 12, 4, 3),
        "noisy-plane": noisy_plane,
    }


def large_tables() -> dict[str, Maker]:
    return {"large-moons": moons(100000, 0.2), "large-clusters": clusters(50000, 16, 10, 3)}
