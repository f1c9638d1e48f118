"""Runs `arcut fill` on each table of fill_tables.py. docs/guides/fill.md gives the method."""

import json
import resource
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, geometric_mean
from typing import Any, Iterator

import numpy as np

from .fill_tables import Maker, large_tables, small_tables

ERROR_FLOOR = 0.01  # added to each error of a geometric mean, so that the easiest tables do not rule it


@dataclass(frozen=True)
class Case:
    table: str
    make: Maker
    labelled: float  # a share of each class's rows; from 1 on, their number
    draws: int


@dataclass(frozen=True)
class Outcome:
    error: float
    estimate: float  # the command's own; NaN where it has too few labels
    seconds: float


def cases(data: Path) -> Iterator[Case]:
    for name, make in small_tables(data).items():
        draws = 1 if name in ("phoneme", "digits", "winequality-red") else 4
        yield Case(name, make, 3, 2 * draws)
        yield Case(name, make, 0.1, 2 * draws)
        yield Case(name, make, 0.7, draws)
    for name, make in large_tables().items():
        yield Case(name, make, 0.01, 1)


def write_table(case: Case, seed: int, path: Path) -> tuple[Any, Any]:
    """Returns the true classes, and which rows are blank."""
    features, classes = case.make(seed)
    truth = np.char.add("c", np.unique(classes, return_inverse=True)[1].astype(str))
    random = np.random.default_rng(seed)
    blank = np.ones(len(truth), dtype=bool)
    for name in np.unique(truth):
        rows = random.permutation(np.flatnonzero(truth == name))
        count = case.labelled if case.labelled >= 1 else max(1, case.labelled * len(rows))
        blank[rows[:round(count)]] = False
    if not path.exists():
        header = ",".join([f"x{column}" for column in range(features.shape[1])] + ["y"])
        cells = np.column_stack([features.astype(str), np.where(blank, "", truth)])
        np.savetxt(path, cells, fmt="%s", delimiter=",", header=header, comments="")
    return truth, blank


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_draw(command: Path, case: Case, seed: int, scratch: Path) -> Outcome:
    table = scratch / f"{case.table}-{case.labelled}-{seed}.csv"
    filled = scratch / "filled.csv"
    truth, blank = write_table(case, seed, table)
    start = processor_seconds()
    report = subprocess.check_output(
        [command, "fill", table, "--labels", "y", "-o", filled, "--json", "--threads", "1"],
        stderr=subprocess.DEVNULL)
    seconds = processor_seconds() - start
    answers = np.array([line.rpartition(",")[2] for line in filled.read_text().splitlines()[1:]])
    estimate = json.loads(report)["columns"][0]["validation_error"]
    return Outcome(np.mean(answers[blank] != truth[blank]), np.nan if estimate is None else estimate, seconds)


def report_fill_accuracy(command: Path, data: Path, scratch: Path) -> None:
    scratch.mkdir(parents=True, exist_ok=True)
    print(f"{'Table':16} {'Labelled':>8} {'Error':>7} {'Estimate':>8} {'Seconds':>8}")
    errors = []
    total = 0.0
    for case in cases(data):
        outcomes = [run_draw(command, case, seed, scratch) for seed in range(case.draws)]
        errors.append(fmean(outcome.error for outcome in outcomes))
        estimate = fmean(outcome.estimate for outcome in outcomes)
        seconds = sum(outcome.seconds for outcome in outcomes)
        total += seconds
        print(f"{case.table:16} {case.labelled:8} {errors[-1]:7.4f} {estimate:8.4f} {seconds:8.2f}")
    typical = geometric_mean(error + ERROR_FLOOR for error in errors) - ERROR_FLOOR
    print(f"Mean error {fmean(errors):.4f}, geometric mean {typical:.4f}, in {total:.1f} processor seconds.")
