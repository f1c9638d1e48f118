"""The workloads of minimum cuts, of alpha-expansion and of games."""

from dataclasses import replace
from functools import partial
from itertools import cycle
from typing import Any, Callable, Iterator

from numpy.random import Generator, default_rng

from . import graphs, grids
from .graphs import Arrays
from .setup import RESEARCH_PEERS, Setup
from .workload import Check, Workload

Problem = Callable[[Generator], Arrays]
Problems = dict[str, Problem]

CHECKS = {"cut": Check("cut"), "recut": Check("cut"), "game": Check("value", 1e-6),
          "matrix": Check("value", 1e-6), "expansion": Check("energy", 2e-3, lower_passes=True)}
RESEARCH_FOLDERS = {"eibfs": "reimpls", "gco": "gco"}

PHOTOS = """69020 388016 ceramic stone1 106024 153077 181079 208001 21077 24077 304074 37073 banana1 banana3
bool doll flower grave memorial person1 person3 person5 person7 scissors teddy""".split()


def problem(make: Callable[..., Arrays], *arguments: Any, **named: Any) -> Problem:
    return lambda random: make(random, *arguments, **named)


def write(setup: Setup, problems: Problems) -> None:
    for folder, make in problems.items():
        graphs.save(make(default_rng(setup.seed)), setup.scratch / folder)


def compare(setup: Setup, group: str, task: str, sides: list[str], problems: Problems) -> Iterator[Workload]:
    """Every side reads the problem from one folder. A side named python-JOB is a job of python_jobs.py."""
    folder = setup.scratch / "problem"
    programs = [setup.python(side, side.removeprefix("python-"), folder) if side.startswith("python-")
                else setup.native(task, side, arrays=folder) for side in sides]
    needs = [RESEARCH_PEERS / RESEARCH_FOLDERS[side] for side in sides if side in RESEARCH_FOLDERS]
    for name, make in problems.items():
        prepare = partial(write, setup, {folder.name: make})
        yield Workload(f"{group}/{name}", programs, [CHECKS[task]], needs, prepare)


def with_edges(problems: Problems) -> Problems:
    def listed(random: Generator, make: Problem) -> Arrays:
        return grids.with_edges(make(random))

    return {name: problem(listed, make) for name, make in problems.items()}


def pictures_and_volumes(setup: Setup, photos: list[str]) -> Problems:
    """Each photo has both energies, and the photos' neighbours alternate between 8 and 4."""
    return {
        **{f"{energy}-{name}-{n}": problem(grids.photo, setup.data / "photos", name, n, energy == "colours")
           for energy in ("colours", "strokes") for name, n in zip(photos, cycle((8, 4)))},
        **{f"stereo-move-{alpha}": problem(grids.stereo_move, setup.data / "stereo", alpha)
           for alpha in (6, 14)},
        "volume-80-strong": problem(grids.volume, 80, strength=3),
        "volume-70-weak": problem(grids.volume, 70, strength=0.3),
        "volume-60-seeds-only": problem(grids.volume, 60, strength=0),
    }


def random_seam(random: Generator, *shape: int) -> Arrays:
    return grids.seam(grids.random_weights(random, *shape))


def long_flows(setup: Setup) -> Problems:
    def photo_seam(random: Generator, name: str, neighbours: int) -> Arrays:
        return grids.seam(grids.photo(random, setup.data / "photos", name, neighbours, False)["weights"])

    return {
        "seam-400": problem(random_seam, 400, 400),
        "seam-1500-by-100": problem(random_seam, 100, 1500),
        "seam-volume-50": problem(random_seam, 50, 50, 50),
        "seam-24077-4": problem(photo_seam, "24077", 4),
        "seam-181079-8": problem(photo_seam, "181079", 8),
        "seeds-400": problem(grids.seeds, 400),
        "halves-400": problem(grids.halves, 400, 400, weight=400),
        "halves-400-cut": problem(grids.halves, 400, 400, weight=100),
        "halves-5000-by-20": problem(grids.halves, 20, 5000, weight=1500),
        "noise-400": problem(grids.noise, 400, weight=1000),
    }


def vision_workloads(setup: Setup) -> Iterator[Workload]:
    peers = ["eibfs", "tuned-bk", "pseudoflow"]
    many, few = pictures_and_volumes(setup, PHOTOS), pictures_and_volumes(setup, PHOTOS[:4])
    by_side = {"grid": many, "arrays": with_edges(many), "grid-doubles": few, "maxflow": few}
    for side, problems in by_side.items():
        yield from compare(setup, f"vision-{side}", "cut", [side, *peers], problems)
    for side, problems in {"grid": long_flows(setup), "arrays": with_edges(long_flows(setup))}.items():
        yield from compare(setup, f"long-{side}", "cut", [side, "pseudoflow", "eibfs"], problems)

    large = {"volume-160-weak": problem(grids.volume, 160, strength=0.3),
             "volume-200-strong": problem(grids.volume, 200, strength=3),
             "colours-ceramic-8": many["colours-ceramic-8"],
             "strokes-ceramic-8": many["strokes-ceramic-8"],
             "seam-600": problem(random_seam, 600, 600)}
    for workload in compare(setup, "cut-threads", "cut", ["grid-two-threads", "grid"], large):
        yield replace(workload, wall_clock=True)

    folder = setup.data / "photos"
    corrected = {f"{energy}-{name}": problem(grids.corrected_photo, folder, name, energy == "colours")
                 for name in PHOTOS[:3] for energy in ("colours", "strokes")}
    for side in ("grid", "maxflow"):
        yield from compare(setup, f"stroke-{side}", "recut", [side, "libmaxflow-whole"], corrected)
    yield from compare(setup, "stroke-python", "recut", ["python-repaint", "libmaxflow-reading"], corrected)


def expansion_workloads(setup: Setup) -> Iterator[Workload]:
    photos = setup.data / "photos/images"
    pictures = {
        "tsukuba": problem(grids.stereo, setup.data / "stereo"),
        "8-colours": problem(grids.quantised, photos / "69020.jpg", classes=8, weight=30),
        "16-colours": problem(grids.quantised, photos / "388016.jpg", classes=16, weight=15),
        "32-colours": problem(grids.quantised, photos / "37073.jpg", classes=32, weight=10),
    }
    points = {f"neighbours-20k-{name}": problem(graphs.neighbour_classes, 20000, classes=10, weight=weight)
              for name, weight in [("weak", 20), ("strong", 60)]}
    linear = {
        "tsukuba-to-2": problem(grids.stereo, setup.data / "stereo", limit=2),
        "tsukuba-to-5": problem(grids.stereo, setup.data / "stereo", limit=5),
        "16-greys": problem(grids.noisy_greys, photos / "208001.jpg", classes=16, limit=4),
        "32-greys": problem(grids.noisy_greys, photos / "153077.jpg", classes=32, limit=8),
        "64-greys": problem(grids.noisy_greys, photos / "304074.jpg", classes=64, limit=16),
    }
    yield from compare(setup, "expansion-linear", "expansion", ["grid", "gco"], linear)
    yield from compare(setup, "expansion-grid", "expansion", ["grid", "gco"], pictures)
    yield from compare(setup, "expansion-edges", "expansion", ["edges", "gco"], pictures | points)


def graph_workloads(setup: Setup) -> Iterator[Workload]:
    problems = {
        "labels-6": problem(graphs.labels, 6, degree=5, count=20000),
        "labels-14": problem(graphs.labels, 14, degree=13, count=5000),
        "labels-50": problem(graphs.labels, 50, degree=49, count=400),
        "labels-200": problem(graphs.labels, 200, degree=199, count=30),
        "labels-200-sparse": problem(graphs.labels, 200, degree=8, count=400),
        "neighbours-1k": problem(graphs.neighbours, 1000, known=0.1, strength=0.5, count=20),
        "neighbours-50k": problem(graphs.neighbours, 50000, known=0.1, strength=0.5),
        "neighbours-50k-seeds-only": problem(graphs.neighbours, 50000, known=0.02, strength=0),
        **{f"picture-{width}-{name}": problem(grids.shapes, width, strength)
           for width in (512, 2048) for name, strength in [("strong", 4), ("weak", 0.1)]},
        **{f"dimacs-{file.split('.')[0]}": problem(graphs.dimacs, setup.data / "dimacs" / file)
           for file in ("ak-4102.max", "max_flow7.dat", "max_flow9.dat")},
        "dimacs-rmf-long": problem(graphs.frames, 8, count=64),
        "dimacs-rmf-wide": problem(graphs.frames, 28, count=5),
        "dimacs-layers": problem(graphs.layers, 128, width=128),
        "dimacs-matching": problem(graphs.matching, 20000, degree=4),
    }
    sides = ["arcut", "libmaxflow", "lemon-preflow", "boost-bk", "boost-push-relabel"]
    for name, workload in zip(problems, compare(setup, "cut", "cut", sides, problems)):
        yield replace(workload, family=name.split("-")[0])

    def changing(random: Generator, name: str) -> Arrays:
        return graphs.with_known_nodes(random, problems[name](random))

    names = ("neighbours-50k", "picture-512-strong", "picture-512-weak")
    yield from compare(setup, "recut", "recut", ["maxflow", "libmaxflow"],
                       {name: problem(changing, name) for name in names})


def growth_workloads(setup: Setup) -> Iterator[Workload]:
    """The ratio is how much longer ten times the size takes."""
    def growth(name: str, task: str, side: str, make: Callable[..., Arrays], size: int) -> Workload:
        problems = {"small": problem(make, size), "large": problem(make, 10 * size)}
        sides = [setup.native(task, side, folder, arrays=setup.scratch / folder) for folder in problems]
        return Workload(f"growth/{name}", sides, [], prepare=partial(write, setup, problems))

    yield growth("path", "cut", "arcut", graphs.path, 10000)
    yield growth("chain-game", "game", "two-cuts", graphs.chain, 10000)
    yield growth("layers", "cut", "arcut", partial(graphs.layers, width=64), 100)


def game_workloads(setup: Setup) -> Iterator[Workload]:
    yield from compare(setup, "game", "game", ["two-cuts", "clp-dual", "clp"], {
        "labels-14": problem(graphs.labels, 14, degree=13, count=200),
        "labels-200": problem(graphs.labels, 200, degree=8, count=10),
        "neighbours-1k": problem(graphs.neighbours, 1000, known=0.1, strength=1),
        "picture-10k": problem(grids.shapes, 100, strength=2),
    })
    for classes, weight in [(3, 0.25), (5, 0.5)]:
        sides = [setup.native("relaxation", side, width=64, classes=classes, weight=weight)
                 for side in ("arcut", "clp-dual", "clp")]
        yield Workload(f"relaxed/{classes}-classes-weight-{weight}", sides, [Check("value", 1e-3)])

    solvers = ["arcut", "clp-primal", "clp-dual"]
    yield from compare(setup, "matrix", "matrix", solvers, {
        "labels-14": problem(graphs.labels, 14, degree=13, count=100),
        "labels-40": problem(graphs.labels, 40, degree=4, count=10),
        "labels-100": problem(graphs.labels, 100, degree=4, count=2),
    })
    sides = [setup.native("matrix", side, **setup.split("yeast")) for side in solvers]
    yield Workload("matrix/yeast", sides, [CHECKS["matrix"]])
