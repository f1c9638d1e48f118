"""Scores ARC beside its peers. docs/accuracy.md gives the method."""

import json
import subprocess
from dataclasses import dataclass
from functools import partial
from io import StringIO
from pathlib import Path
from statistics import fmean
from typing import Callable

import numpy as np
import pandas  # type: ignore[import]

from .accuracy_data import (FROM_BUNDLE, FROM_DATA, FROM_R, FROM_SCIKIT_LEARN, Split, class_table,
                            hold_out_thirds, mulan_arrays, mulan_split, with_wrong_labels)
from .accuracy_peers import Errors, completion_errors, fill_errors, log_loss, log_losses, supervised_errors
from .accuracy_pictures import LABEL_KINDS, picture_errors
from .setup import Setup


@dataclass(frozen=True)
class Judge:
    setup: Setup
    with_peers: bool

    def arcut(self, *words: object) -> str:
        done = subprocess.run([self.setup.build / "arcut", *map(str, words)], capture_output=True, text=True)
        if done.returncode != 0:
            raise SystemExit(done.stderr)
        return done.stdout

    def train_and_score(self, split: Split, *options: object, name: str = "ARC") -> Errors:
        model = self.setup.scratch / "model.json"
        self.arcut("train", split.train, "--labels", split.labels, "-o", model, *options)
        given = options if "--given" in options else ()
        scores = json.loads(self.arcut("eval", model, split.test, "--json", *given))
        return {name: scores["hamming"], f"{name}'s Brier": scores["brier"]}

    def wrong_labels(self, name: str, missed: float, false_alarm: float) -> Errors:
        """ARC is told the rates, and plain ARC is not."""
        split = with_wrong_labels(self.setup, mulan_split(self.setup, name), missed, false_alarm)
        told = self.train_and_score(split, "--label-noise", f"{missed},{false_alarm}")
        hinge = self.train_and_score(split, "--loss", "hinge", name="hinge")
        return told | self.train_and_score(split, name="plain ARC") | hinge

    def multi_label(self, name: str) -> Errors:
        split = mulan_split(self.setup, name)
        peers = supervised_errors(mulan_arrays(split)) if self.with_peers else {}
        return self.train_and_score(split) | peers

    def completion(self, name: str) -> Errors:
        split = mulan_split(self.setup, name)
        peers = completion_errors(mulan_arrays(split), self.setup.seed) if self.with_peers else {}
        return self.train_and_score(split, "--given", 0.5) | peers

    def classes(self, name: str) -> Errors:
        features, classes = class_table(self.setup, name)
        split, arrays = hold_out_thirds(self.setup, features.assign(y=classes), unseen_classes=True)
        return self.train_and_score(split) | (supervised_errors(arrays) if self.with_peers else {})

    def probabilities(self, name: str) -> Errors:
        features, classes = class_table(self.setup, name)
        table = features.assign(y=[f"class{number}" for number in classes.factorize()[0]])
        split, arrays = hold_out_thirds(self.setup, table, unseen_classes=False)
        model = self.setup.scratch / "model.json"
        # One table names its categories as ranges, such as "1 - 10%", which look like damaged numbers.
        categories = [f"--categories={column}" for column in table.select_dtypes(object)]
        self.arcut("train", split.train, "--labels", "y", "-o", model, *categories)
        chances = pandas.read_csv(StringIO(self.arcut("predict", model, split.test, "--probabilities")))
        if list(chances) == ["y"]:
            chances = pandas.DataFrame({"y=class0": 1 - chances.y, "y=class1": chances.y})
        ours = log_loss(chances.to_numpy(), chances.columns.str.removeprefix("y="), arrays.truth[:, 0])
        return {"ARC": ours} | (log_losses(arrays) if self.with_peers else {})

    def fill(self, name: str, period: int, mostly_blank: bool) -> Errors:
        """One row in each `period` is blank, or else is the only one labelled. The mean over all offsets."""
        columns, names = class_table(self.setup, name)
        features, classes = columns.to_numpy(float), names.factorize()[0]
        table, filled = self.setup.scratch / "blank.csv", self.setup.scratch / "filled.csv"
        runs = []
        for offset in range(period):
            blank = (np.arange(len(classes)) % period == offset) != mostly_blank
            cells = np.column_stack([features.astype(str), np.where(blank, "", classes.astype(str))])
            np.savetxt(table, cells, fmt="%s", delimiter=",")
            self.arcut("fill", table, "--labels", "last", "-o", filled)
            found = np.loadtxt(filled, delimiter=",")[:, -1]
            peers = fill_errors(features, classes, blank) if self.with_peers else {}
            runs.append({"ARC": float(np.mean((found != classes)[blank]))} | peers)
        return {method: fmean(run[method] for run in runs) for method in runs[0]}

    def photos(self, strokes: str) -> Errors:
        folder = self.setup.data / "photos"
        (folder / strokes).stat()  # raises if the folder is absent
        job = ["segment", folder, strokes, self.setup.scratch / "mask"]
        sides = [self.setup.python("ARC", *job, self.setup.build / "arcut")]
        sides += [self.setup.python("grabCut", *job)] if self.with_peers else []
        return {side.name: json.loads(subprocess.check_output(side.command, input=b"1\n"))["error"]
                for side in sides}

    def cases(self) -> dict[str, Callable[[], Errors]]:
        cases: dict[str, Callable[[], Errors]] = {}
        for name in ("emotions", "flags", "birds", "yeast", "scene", "cal500", "bibtex"):
            cases[f"multi-label/{name}"] = partial(self.multi_label, name)
            cases[f"flipped/{name}"] = partial(self.wrong_labels, name, 0.2, 0.2)
            cases[f"dropped/{name}"] = partial(self.wrong_labels, name, 0.3, 0)
        for name in ("yeast", "emotions", "scene"):
            cases[f"completion/{name}"] = partial(self.completion, name)
        for name in FROM_DATA:
            cases[f"classes/{name}"] = partial(self.classes, name)
        for name in (*FROM_DATA, *FROM_BUNDLE, *FROM_SCIKIT_LEARN, *FROM_R):
            cases[f"log-loss/{name}"] = partial(self.probabilities, name)
        for name in ("pima", "wisconsin", "spect"):
            cases[f"fill/{name}-3-of-4"] = partial(self.fill, name, 4, mostly_blank=False)
            cases[f"fill/{name}-1-of-10"] = partial(self.fill, name, 10, mostly_blank=True)
        for name in ("sparse", "full"):
            cases[f"photos/{name}"] = partial(self.photos, f"strokes-{name}")
        for name, kinds in {"photos": LABEL_KINDS, "membranes": LABEL_KINDS, "streets": ("clean",)}.items():
            path = self.setup.data / "pictures" / f"{name}.npz"
            for kind in kinds:
                cases[f"pictures/{name}-{kind}"] = partial(picture_errors, path, kind, self.with_peers)
        return cases


def report_accuracy(setup: Setup, prefixes: tuple[str, ...], with_peers: bool) -> None:
    judge = Judge(setup, with_peers)
    cases = {name: case for name, case in judge.cases().items() if name.startswith(prefixes)}
    if not cases:
        raise SystemExit("No row's name starts so; docs/accuracy.md lists them.")
    setup.scratch.mkdir(parents=True, exist_ok=True)
    for name, case in cases.items():
        try:
            figures = ", ".join(f"{method} {error:.4f}" for method, error in case().items())
        except FileNotFoundError as error:
            figures = f"not run: {Path(error.filename).name} is absent"
        print(f"{name:28} {figures}", flush=True)
