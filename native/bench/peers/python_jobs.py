"""python_jobs.py FUNCTION ARGUMENT...: the sides that run in Python.

It speaks the line protocol that ../main.cpp describes. Starting Python and importing are never timed.
"""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Callable, NamedTuple

import numpy as np

Answers = dict[str, float]


class Job(NamedTuple):
    run: Callable[[], Any]  # only this is timed
    answers: Callable[[Any], Answers]  # from what `run` returns
    before_run: Callable[[], Any] = lambda: None


def read_csv(path: str) -> Job:
    import pandas  # type: ignore[import]

    def answers(table: Any) -> Answers:
        # Our side turns each word into a single 1.
        words = table.select_dtypes(object).size
        return {"rows": len(table), "sum": float(table.select_dtypes("number").to_numpy().sum()) + words}

    return Job(lambda: pandas.read_csv(path), answers)


def repaint(folder: str) -> Job:
    """Our own GridCut, which gives the labels after each stroke."""
    import arcut  # type: ignore[import]

    names = ("unary", "weights", "changed", "added", "round_sizes")
    unary, weights, changed, added, sizes = (np.load(f"{folder}/{name}.npy") for name in names)
    strokes = np.split(np.arange(len(changed)), np.cumsum(sizes)[:-1])
    cuts: list[Any] = []

    def start() -> None:
        cuts[:] = [arcut.GridCut(unary, list(weights), threads=1)]

    def run() -> Any:
        for stroke in strokes:
            cuts[0].add_evidence(changed[stroke], added[stroke])
            labels = cuts[0].labels()
        return labels

    def answers(labels: Any) -> Answers:
        last = unary + np.bincount(changed, added, unary.size).reshape(unary.shape)
        return {"cut": last.clip(min=0).sum() - arcut.grid_potential(last, list(weights), labels)}

    return Job(run, answers, start)


def grid_search(train: str, test: str) -> Job:
    """The files' nominal columns are the labels."""
    import pandas
    from scipy.io import arff  # type: ignore[import]
    from sklearn.model_selection import GridSearchCV  # type: ignore[import]
    from sklearn.multioutput import MultiOutputClassifier  # type: ignore[import]
    from sklearn.pipeline import make_pipeline  # type: ignore[import]
    from sklearn.preprocessing import StandardScaler  # type: ignore[import]
    from sklearn.svm import SVC  # type: ignore[import]

    def load(path: str) -> tuple[Any, Any]:
        table = pandas.DataFrame(arff.loadarff(path)[0])
        return table.select_dtypes("number").to_numpy(), table.select_dtypes(object).to_numpy() == b"1"

    (features, labels), (test_features, truth) = load(train), load(test)
    grid = {"C": [0.3, 3, 30], "gamma": np.array([0.3, 1, 3]) / features.shape[1]}
    model = make_pipeline(StandardScaler(), MultiOutputClassifier(GridSearchCV(SVC(), grid, cv=3)))
    return Job(lambda: model.fit(features, labels),
               lambda fitted: {"test loss": np.mean(fitted.predict(test_features) != truth)})


def label_spreading(path: str) -> Job:
    import pandas
    from sklearn.preprocessing import scale
    from sklearn.semi_supervised import LabelSpreading  # type: ignore[import]

    table = pandas.read_csv(path)
    truth, known = table.pop("truth").to_numpy(), table.pop("class").fillna(-1).to_numpy(int)
    return Job(lambda: LabelSpreading(kernel="knn", n_neighbors=10).fit(scale(table.to_numpy()), known),
               lambda fitted: {"error": np.mean((fitted.transduction_ != truth)[known < 0])})


def segment(folder: str, stroke_folder: str, out: str, arcut: str = "") -> Job:
    """Every photo from file to file, by the `arcut` command or else by OpenCV's grabCut."""
    import cv2  # type: ignore[import]

    cv2.setNumThreads(1)
    photos = {photo.stem: str(photo) for photo in Path(folder, "images").iterdir()}

    def grab_cut(photo: str, strokes: str, output: str) -> None:
        painted = cv2.imread(strokes)
        mask = np.full(painted.shape[:2], cv2.GC_PR_BGD, np.uint8)
        mask[(painted == (0xCF, 0xFF, 0xFF)).all(axis=2)] = cv2.GC_FGD
        mask[(painted == (0x00, 0x00, 0xDB)).all(axis=2)] = cv2.GC_BGD
        cv2.grabCut(cv2.imread(photo), mask, None, None, None, 5, cv2.GC_INIT_WITH_MASK)
        cv2.imwrite(output, 255 * (mask & 1))

    def command(photo: str, strokes: str, output: str) -> None:
        subprocess.run([arcut, "segment", photo, strokes, "-o", output, "--foreground", "#ffffcf",
                        "--background", "#db0000", "--threads", "1", "-q"],
                       check=True, stdout=subprocess.DEVNULL)

    def run() -> None:
        for name, photo in photos.items():
            cut = command if arcut else grab_cut
            cut(photo, f"{folder}/{stroke_folder}/{name}.png", f"{out}-{name}.png")

    def wrong_share(name: str) -> float:
        found, truth = (cv2.imread(path, cv2.IMREAD_GRAYSCALE)
                        for path in (f"{out}-{name}.png", f"{folder}/masks/{name}.png"))
        return float(np.mean((found != truth)[truth != 128]))

    return Job(run, lambda _: {"error": sum(map(wrong_share, photos)) / len(photos)})


def processor_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def main() -> None:
    job: Job = globals()[sys.argv[1]](*sys.argv[2:])
    print(flush=True)
    for repeats in map(int, sys.stdin):
        times = {"wall": 0.0, "cpu": 0.0}
        for _ in range(repeats):
            job.before_run()
            cpu, wall = processor_time(), time.perf_counter()
            result = job.run()
            times["wall"] += (time.perf_counter() - wall) / repeats
            times["cpu"] += (processor_time() - cpu) / repeats
        print(json.dumps(times | job.answers(result)), flush=True)


if __name__ == "__main__":
    main()
