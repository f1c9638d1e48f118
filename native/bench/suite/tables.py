"""The workloads whose peers are Python libraries."""

from typing import Iterator

from . import inputs
from .learning import NO_WORSE
from .setup import Setup, files_in
from .workload import Check, Group, Workload

NO_MORE_ERRORS = Check("error", 0.01, lower_passes=True)


def tuning(setup: Setup, name: str) -> Workload:
    files = setup.split(name)
    sides = [setup.native("train", "arcut", threads=1, **files),
             setup.python("scikit-learn", "grid_search", files["train"], files["test"])]
    return Workload(f"tuned/{name}", sides, [NO_WORSE], needs=files_in(files), shown=("test loss",))


def filling(setup: Setup, group: str, dimensions: int, classes: int, **options: object) -> Workload:
    name = f"{classes}-moons-{dimensions}d"
    table = setup.input(f"{name}.csv", inputs.moons(100000, dimensions, classes))
    sides = [setup.native("fill", "arcut", "", file=table.path, **options),
             setup.python("LabelSpreading", "label_spreading", table.path)]
    return Workload(f"{group}/{name}", sides, [NO_MORE_ERRORS], prepare=table.write, shown=("error",))


def reading(setup: Setup, writer: inputs.Writer, labels: str) -> Workload:
    table = setup.input(f"{writer.__name__}.csv", writer)
    sides = [setup.native("read", "arcut", file=table.path, labels=labels),
             setup.python("pandas", "read_csv", table.path)]
    return Workload(f"read/{writer.__name__}", sides, [Check("rows", 0), Check("sum", 1e-6)],
                    prepare=table.write)


def table_groups(setup: Setup) -> Iterator[Group]:
    yield Group("Self-tuned training, against a grid-searched Gaussian SVM for each label", 5,
                [tuning(setup, name) for name in ("emotions", "scene", "yeast")])
    yield Group("Filling 100,000 rows, at fixed settings", 2,
                [filling(setup, "fill", *shape) for shape in ((2, 2), (8, 2), (3, 4))])
    yield Group("The same, self-tuned against a peer that is not", None,
                [filling(setup, "fill-tuned", 2, 2, tuned="yes")])
    yield Group("Reading 100 MB of CSV", 2,
                [reading(setup, inputs.numbers, "101-last"), reading(setup, inputs.mixed, "last")])

    photos = setup.data / "photos"
    job = ["segment", photos, "strokes-sparse"]
    yield Group("Cutting out photos from sparse strokes, file to file", None, [
        Workload("segment/photos",
                 [setup.python("arcut", *job, setup.scratch / "arcut", setup.build / "arcut"),
                  setup.python("grabCut", *job, setup.scratch / "grabcut")],
                 [NO_MORE_ERRORS], needs=[photos], shown=("error",))])
