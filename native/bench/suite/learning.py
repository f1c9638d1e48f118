"""The workloads of training."""

from typing import Any, Iterator

from .setup import Setup, files_in
from .workload import Check, Group, Side, Workload

Data = dict[str, Any]

GAP = 0.01
DEFAULT_GAP = 0.001
NO_WORSE = Check("test loss", 0.01, lower_passes=True)
BOOKMARKS = {"rows": 87856, "features": 2150, "words": 135, "labels": 208, "stride": 13, "lambda": 2e-5}
NUS_WIDE = {"rows": 269648, "features": 128, "labels": 81, "stride": 16, "lambda": 2e-5}


def noise_of(data: Data) -> Data:
    """The generator drops a tenth of the true labels, and adds one at random to a fifth of the rows."""
    return {"missed": 0.1, "false_alarm": 0.2 / data["labels"]} if "rows" in data else {}


def learning_groups(setup: Setup) -> Iterator[Group]:
    def linear(data: Data, name: str = "", threads: int = 1, gap: float = GAP) -> Side:
        return setup.native("train", "arcut", name, threads=threads, gap=gap, **data)

    sets: dict[str, Data] = {
        **{name: setup.split(name) | {"lambda": 2e-4} for name in ("scene", "yeast", "bibtex")},
        "bookmarks-shape": BOOKMARKS,
        "nus-wide-shape": NUS_WIDE,
    }

    def against_liblinear(group: str, name: str, gap: float, as_peer: bool = False) -> Workload:
        data = sets[name]
        peer = setup.native("liblinear", "liblinear", solver=3, tolerance=0.1, **data)
        # Near the margin the hinge is twice the ARC loss, so the same C takes twice the lambda.
        ours = data | {"model": "svm", "lambda": 2 * data["lambda"]} if as_peer else data | noise_of(data)
        memory = ("peak MB", "allowed MB") if "rows" in data else ()
        return Workload(f"{group}/{name}", [linear(ours, gap=gap), peer], [NO_WORSE], needs=files_in(data),
                        shown=("test loss", "constant's loss", "passes", *memory))

    yield Group(f"Linear multi-label training to a gap of {GAP:.0%}", 2,
                [against_liblinear("train", name, GAP) for name in sets])
    yield Group(f"The same to the default gap of {DEFAULT_GAP:.1%}", 2,
                [against_liblinear("tight", name, DEFAULT_GAP) for name in ("scene", "yeast", "bibtex")])
    yield Group("The peer's own problem, with the hinge loss and no edges, to the default gap", 2,
                [against_liblinear("hinge", name, DEFAULT_GAP, as_peer=True) for name in sets])

    tenth = NUS_WIDE | {"rows": NUS_WIDE["rows"] // 10, "lambda": NUS_WIDE["lambda"] * 10}
    yield Group("Ten times the rows: the ratio should stay below 12", None, [
        Workload("rows/nus-wide-shape", [linear(tenth, "a tenth"), linear(NUS_WIDE, "all rows")], [],
                 shown=("passes",))])

    threads = {"two threads": 2, "one thread": 1}
    same_model = [Check("sum of weights", 0)]
    yield Group("Two threads against one", 1.7, [
        *(Workload(f"threads/{name}", [linear(sets[name], *side) for side in threads.items()], same_model,
                   wall_clock=True)
          for name in ("bookmarks-shape", "nus-wide-shape")),
        Workload("threads/tuning-yeast",
                 [setup.native("train", "arcut", name, threads=count, **setup.split("yeast"))
                  for name, count in threads.items()], same_model, wall_clock=True)])
