"""The data sets of docs/accuracy.md: files for the command, and the same rows as arrays for its peers."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import arff  # type: ignore[import]
import numpy as np
import pandas  # type: ignore[import]
from sklearn.compose import ColumnTransformer, make_column_selector  # type: ignore[import]
from sklearn.preprocessing import OneHotEncoder, StandardScaler  # type: ignore[import]

from .setup import BUNDLED, Setup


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


def hold_out_thirds(head: list[str], rows: list[str], stem: Path, labels: str) -> Split:
    split = Split(stem.with_suffix(".train"), stem.with_suffix(".test"), labels)
    split.train.write_text("\n".join(head + [row for index, row in enumerate(rows) if index % 3 != 2]))
    split.test.write_text("\n".join(head + rows[2::3]))
    return split


def mulan_split(setup: Setup, name: str) -> Split:
    """Mulan's own training and test files, which cal500 lacks. The bundled Yeast has its labels first."""
    if name == "cal500":
        lines = (setup.data / "mulan/cal500.arff").read_text().splitlines()
        start = lines.index("@data") + 1
        rows = [line for line in lines[start:] if line]
        return hold_out_thirds(lines[:start], rows, setup.scratch / name, f"{setup.data}/mulan/cal500.xml")
    files = setup.split(name)
    for path in files.values():
        path.stat()  # raises if the file is absent
    return Split(files["train"], files["test"], str(files.get("xml", "1-14")))


def class_split(setup: Setup, name: str) -> Split:
    """The table has no header, and its class is last."""
    rows = (setup.data / "tables" / f"{name}.csv").read_text().split()
    return hold_out_thirds([], rows, setup.scratch / name, "last")


def encoder() -> Any:
    """Standardises numbers, and makes a 0/1 column of each category."""
    return ColumnTransformer(
        [("numbers", StandardScaler(), make_column_selector(dtype_include="number"))],
        remainder=OneHotEncoder(drop="if_binary", handle_unknown="ignore"), sparse_threshold=0)


def as_arrays(train: Any, test: Any, targets: list[Any]) -> Arrays:
    features, test_features = (table.drop(columns=targets).rename(columns=str) for table in (train, test))
    fitted = encoder().fit(features)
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


def class_arrays(split: Split) -> Arrays:
    train, test = (pandas.read_csv(path, header=None) for path in (split.train, split.test))
    return as_arrays(train, test, [train.columns[-1]])


def uci_table(setup: Setup, name: str) -> tuple[Any, Any]:
    """The features and the classes, in the files' order."""
    if name == "spect":
        files = [setup.data / "uci" / f"SPECT.{part}" for part in ("test", "train")]
        table = pandas.concat(pandas.read_csv(path, header=None) for path in files)
        classes = table.pop(0)
    else:
        table = pandas.read_csv(BUNDLED / f"{name}.csv")
        classes = table.pop(table.columns[-1])
    return table.to_numpy(float), classes.factorize()[0]
