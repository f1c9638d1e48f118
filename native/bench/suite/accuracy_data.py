"""The data sets of docs/accuracy.md: files for the command, and the same rows as arrays for its peers."""

import subprocess
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import arff  # type: ignore[import]
import numpy as np
import pandas  # type: ignore[import]
from sklearn import datasets  # type: ignore[import]
from sklearn.compose import ColumnTransformer, make_column_selector  # type: ignore[import]
from sklearn.preprocessing import OneHotEncoder, StandardScaler  # type: ignore[import]

from .setup import BUNDLED, Setup

FROM_DATA = ("glass", "ecoli", "winequality-red", "phoneme", "german")
FROM_BUNDLE = ("pima", "wisconsin")
FROM_SCIKIT_LEARN = ("iris", "wine", "breast_cancer", "digits")
FROM_R = {  # the package, the table and its column of classes
    "sonar": ("mlbench", "Sonar", "Class"),
    "ionosphere": ("mlbench", "Ionosphere", "Class"),
    "vehicle": ("mlbench", "Vehicle", "Class"),
    "satellite": ("mlbench", "Satellite", "classes"),
    "house-votes": ("mlbench", "HouseVotes84", "Class"),
    "spam": ("kernlab", "spam", "type"),
    "caravan": ("kernlab", "ticdata", "CARAVAN"),
    "lending-club": ("modeldata", "lending_club", "Class"),
}


@dataclass(frozen=True)
class Split:
    train: Path
    test: Path
    labels: str  # as --labels takes them


@dataclass(frozen=True)
class Arrays:
    features: Any
    answers: Any  # a column for each target
    test_features: Any
    truth: Any


def mulan_split(setup: Setup, name: str) -> Split:
    """Mulan's own training and test files, which cal500 lacks. The bundled Yeast has its labels first."""
    if name == "cal500":
        lines = (setup.data / "mulan/cal500.arff").read_text().splitlines()
        start = lines.index("@data") + 1
        rows = [line for line in lines[start:] if line]
        labels = f"{setup.data}/mulan/cal500.xml"
        split = Split(setup.scratch / "train.arff", setup.scratch / "test.arff", labels)
        split.train.write_text("\n".join(lines[:start] + [row for at, row in enumerate(rows) if at % 3 != 2]))
        split.test.write_text("\n".join(lines[:start] + rows[2::3]))
        return split
    files = setup.split(name)
    for path in files.values():
        path.stat()  # raises if the file is absent
    return Split(files["train"], files["test"], str(files.get("xml", "1-14")))


def as_arrays(train: Any, test: Any, targets: list[Any]) -> Arrays:
    """Standardises numbers, and makes a 0/1 column of each category."""
    features, test_features = train.drop(columns=targets), test.drop(columns=targets)
    fitted = ColumnTransformer(
        [("numbers", StandardScaler(), make_column_selector(dtype_include="number"))],
        remainder=OneHotEncoder(drop="if_binary", handle_unknown="ignore"), sparse_threshold=0).fit(features)
    return Arrays(fitted.transform(features), train[targets].to_numpy(str),
                  fitted.transform(test_features), test[targets].to_numpy(str))


def read_arff(path: Path) -> Any:
    content = arff.loads(path.read_text())
    names = [name.replace("\\'", "'") for name, _ in content["attributes"]]  # liac-arff leaves them escaped
    return pandas.DataFrame(content["data"], columns=names)


def label_names(split: Split, train: Any) -> list[Any]:
    if split.labels.endswith(".xml"):
        return [label.get("name") for label in ElementTree.parse(split.labels).iterfind(".//{*}label")]
    return list(train.select_dtypes(object))


def mulan_arrays(split: Split) -> Arrays:
    train, test = read_arff(split.train), read_arff(split.test)
    return as_arrays(train, test, label_names(split, train))


def with_wrong_labels(setup: Setup, split: Split, missed: float, false_alarm: float) -> Split:
    """Records a training label of 1 as 0 with the first chance, and a 0 as 1 with the second."""
    train = read_arff(split.train)
    labels = label_names(split, train)
    truth = train[labels].to_numpy() == "1"
    chance = np.random.default_rng(setup.seed).random(truth.shape)
    train[labels] = (truth != (chance < np.where(truth, missed, false_alarm))).astype(int)
    head = split.train.read_text().partition("\n@data")[0]
    path = setup.scratch / "wrong.arff"
    path.write_text(f"{head}\n@data\n{train.to_csv(header=False, index=False, na_rep='?')}")
    return Split(path, split.test, split.labels)


def class_table(setup: Setup, name: str) -> tuple[Any, Any]:
    """The features and the classes, in the files' order."""
    if name in FROM_SCIKIT_LEARN:
        table = getattr(datasets, f"load_{name}")(as_frame=True)
        return table.data, table.target
    if name in FROM_R:
        package, source, column = FROM_R[name]
        script = f"data({source}, package='{package}'); write.csv({source}, row.names=FALSE)"
        table = pandas.read_csv(StringIO(subprocess.check_output(["Rscript", "-e", script], text=True)))
        return table.drop(columns=column), table[column]
    if name == "spect":
        files = [setup.data / "uci" / f"SPECT.{part}" for part in ("test", "train")]
        table = pandas.concat(pandas.read_csv(path, header=None) for path in files)
        return table.iloc[:, 1:], table.iloc[:, 0]
    if name in FROM_BUNDLE:
        table = pandas.read_csv(BUNDLED / f"{name}.csv")
    else:
        table = pandas.read_csv(setup.data / "tables" / f"{name}.csv", header=None).add_prefix("x")
    return table.iloc[:, :-1], table.iloc[:, -1]


def hold_out_thirds(setup: Setup, table: Any, unseen_classes: bool) -> tuple[Split, Arrays]:
    """The classes are in the column y. Test rows of a class that training lacks stay only if asked for."""
    held_out = np.arange(len(table)) % 3 == 2
    train = table[~held_out]
    test = table[held_out & (unseen_classes | table.y.isin(train.y))]
    split = Split(setup.scratch / "train.csv", setup.scratch / "test.csv", "y")
    train.to_csv(split.train, index=False)
    test.to_csv(split.test, index=False)
    means = train.mean(numeric_only=True)
    return split, as_arrays(train.fillna(means), test.fillna(means), ["y"])
