"""Generated files. Each is written once for a seed, and kept."""

from pathlib import Path
from typing import Any, Callable, TextIO

import numpy as np
from numpy.random import Generator

Writer = Callable[[TextIO, Generator], None]


def write_once(path: Path, writer: Writer, seed: int) -> None:
    if path.exists():
        return
    partial = path.with_suffix(".partial")
    with partial.open("w") as file:
        writer(file, np.random.default_rng(seed))
    partial.rename(path)


def write_rows(file: TextIO, names: list[str], formats: list[str], *columns: Any) -> None:
    line = ",".join(formats) + "\n"
    file.write(",".join(names) + "\n")
    file.writelines(line % tuple(row) for row in np.column_stack(columns).tolist())


def numbered(stem: str, count: int) -> list[str]:
    return [f"{stem}{index}" for index in range(count)]


def numbers(file: TextIO, random: Generator) -> None:
    """100 MB: a hundred real features, then five labels that they nearly decide."""
    features = random.normal(0.1, 1, (104000, 100))
    labels = features @ random.normal(size=(100, 5)) + 3 * random.normal(size=(len(features), 5)) > 5
    write_rows(file, numbered("x", 100) + numbered("y", 5), ["%.6f"] * 100 + ["%d"] * 5, features, labels)


def mixed(file: TextIO, random: Generator) -> None:
    """100 MB of reals, counts and words, then a label."""
    rows = 130000
    words = np.array(["north", "south", "east", "west", "centre", "islands"], dtype=object)
    columns = [random.normal(50, 20, (rows, 6)), random.integers(0, 5000, (rows, 4)),
               random.choice(words, (rows, 3)), random.integers(0, 2, rows)]
    write_rows(file, numbered("x", 13) + ["y"], ["%.3f"] * 6 + ["%d"] * 4 + ["%s"] * 3 + ["%d"],
               np.tile(np.column_stack(columns), (10, 1)))


def moons(rows: int, dimensions: int, classes: int) -> Writer:
    """A chain of noisy moons, turned into more dimensions. One row in a hundred has its class."""

    def write(file: TextIO, random: Generator) -> None:
        truth = random.integers(0, classes, rows)
        angle = random.uniform(0, np.pi, rows)
        plane = np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25]) * (-1) ** truth[:, None]
        plane[:, 0] += 2.5 * (truth // 2)
        axes = np.linalg.qr(random.normal(size=(dimensions, 2)))[0]
        features = plane @ axes.T + 0.2 * random.normal(size=(rows, dimensions))
        known = np.where(random.random(rows) < 0.01, truth.astype(str), "").astype(object)
        write_rows(file, numbered("x", dimensions) + ["truth", "class"], ["%.5f"] * dimensions + ["%d", "%s"],
                   features, truth, known)

    return write
