"""The workloads of training, of whole tables and photos, and of WebAssembly."""

from functools import partial
from typing import Any, Iterator

from . import inputs
from .setup import BUNDLED, ROOT, Setup, files_in
from .workload import Check, Side, Workload

Data = dict[str, Any]

LOOSE_GAP = 0.01
NO_WORSE = Check("test loss", 0.01, lower_passes=True)
NO_MORE_ERRORS = Check("error", 0.01, lower_passes=True)
GENERATED: dict[str, Data] = {
    "bookmarks-shape": {"rows": 87856, "features": 2150, "words": 135, "labels": 208,
                        "stride": 13, "lambda": 2e-5},
    "nus-wide-shape": {"rows": 269648, "features": 128, "labels": 81, "stride": 16, "lambda": 2e-5},
}
PORTABLE = ["cut", "typed-cut", "grid", "expansion", "game", "oracle", "denoising", "read", "linear",
            "kernel", "tuned", "predict"]


def training_workloads(setup: Setup) -> Iterator[Workload]:
    def against_liblinear(name: str, data: Data, changes: Data) -> Workload:
        sides = [setup.native("train", "arcut", threads=1, **data | changes),
                 setup.native("train", "liblinear", **data)]
        return Workload(name, sides, [NO_WORSE], files_in(data))

    real = {name: setup.split(name) | {"lambda": 2e-4} for name in ("scene", "yeast", "bibtex")}
    for name, data in GENERATED.items():
        # The generator drops a tenth of the true labels, and adds one at random to a fifth of the rows.
        noise = {"missed": 0.1, "false_alarm": 0.2 / data["labels"]}
        yield against_liblinear(f"train/{name}", data, noise | {"gap": LOOSE_GAP})
        yield against_liblinear(f"train/{name}-not-told", data, {"gap": LOOSE_GAP})
    for name, data in real.items():
        yield against_liblinear(f"tight/{name}", data, {})
    for name, data in (real | GENERATED).items():
        # Near the margin the hinge is twice the ARC loss, so the same C takes twice the lambda.
        yield against_liblinear(f"hinge/{name}", data, {"hinge": "yes", "lambda": 2 * data["lambda"]})

    for name in ("emotions", "scene", "yeast"):
        files = setup.split(name)
        sides = [setup.native("train", "arcut", threads=1, **files),
                 setup.python("scikit-learn", "grid_search", files["train"], files["test"])]
        yield Workload(f"tuned/{name}", sides, [NO_WORSE], files_in(files))

    linear = {name: data | {"gap": LOOSE_GAP} for name, data in GENERATED.items()}
    for name, data in (linear | {"tuning-yeast": setup.split("yeast")}).items():
        sides = [setup.native("train", "arcut", "two threads", threads=2, **data),
                 setup.native("train", "arcut", "one thread", threads=1, **data)]
        yield Workload(f"threads/{name}", sides, [Check("sum of weights", 0)], wall_clock=True)


def file_workloads(setup: Setup) -> Iterator[Workload]:
    for dimensions, classes in ((2, 2), (8, 2), (3, 4)):
        name = f"{classes}-moons-{dimensions}d"
        table = setup.scratch / f"seed-{setup.seed}-{name}.csv"
        write = partial(inputs.write_once, table, inputs.moons(100000, dimensions, classes), setup.seed)
        sides = [setup.native("fill", "arcut", file=table),
                 setup.python("LabelSpreading", "label_spreading", table)]
        yield Workload(f"fill/{name}", sides, [NO_MORE_ERRORS], prepare=write)

    for name, writer, labels in [("numbers", inputs.numbers, "101-last"), ("mixed", inputs.mixed, "last")]:
        table = setup.scratch / f"seed-{setup.seed}-{name}.csv"
        write = partial(inputs.write_once, table, writer, setup.seed)
        sides = [setup.native("read", "arcut", file=table, labels=labels),
                 setup.python("pandas", "read_csv", table)]
        yield Workload(f"read/{name}", sides, [Check("rows", 0), Check("sum", 1e-6)], prepare=write)

    photos = setup.data / "photos"
    job = ["segment", photos, "strokes-sparse"]
    sides = [setup.python("arcut", *job, setup.scratch / "arcut", setup.build / "arcut"),
             setup.python("grabCut", *job, setup.scratch / "grabcut")]
    yield Workload("segment/photos", sides, [NO_MORE_ERRORS], [photos])


def wasm_workloads(setup: Setup) -> Iterator[Workload]:
    yeast = BUNDLED / "yeast-train.arff"
    program = str(setup.build / "arcut_bench_128")
    for work in PORTABLE:
        sides = [Side("wasm", ["node", str(ROOT / "web/bench/node.js"), work, str(yeast)]),
                 Side("native", [program, "portable", "native", f"work={work}", f"yeast={yeast}"])]
        yield Workload(f"wasm/{work}", sides, [Check("answer", 2e-3)])
