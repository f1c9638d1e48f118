"""The workloads of minimum cuts."""

from pathlib import Path
from typing import Any, Iterator

from .setup import Setup, files_in
from .workload import Check, Group, Workload

Graph = dict[str, Any]

CUT_SOLVERS = ["arcut", "libmaxflow", "lemon-preflow", "boost-bk", "boost-push-relabel"]


def labels(nodes: int, degree: int, count: int) -> Graph:
    return {"graph": "labels", "nodes": nodes, "degree": degree, "count": count}


def neighbours(nodes: int, known: float, unary: float) -> Graph:
    return {"graph": "neighbours", "nodes": nodes, "known": known, "unary": unary}


def picture(width: int, strength: str) -> Graph:
    return {"graph": "picture", "width": width, "unary": {"strong": 4, "weak": 0.1}[strength]}


def cut_families(data: Path) -> dict[str, dict[str, Graph]]:
    files = ["ak-4102.max", "max_flow7.dat", "max_flow9.dat"]
    return {
        "label graphs": {
            "labels-6": labels(6, 5, 20000),
            "labels-14": labels(14, 13, 5000),
            "labels-50": labels(50, 49, 400),
            "labels-200": labels(200, 199, 30),
            "labels-200-sparse": labels(200, 8, 400),
        },
        "nearest-neighbour graphs": {
            "neighbours-1k": neighbours(1000, 0.1, 0.5) | {"count": 20},
            "neighbours-50k": neighbours(50000, 0.1, 0.5),
            "neighbours-50k-seeds-only": neighbours(50000, 0.02, 0),
        },
        "pictures": {
            f"picture-{width}-{strength}": picture(width, strength)
            for width in (512, 2048) for strength in ("strong", "weak")
        },
        "DIMACS networks": {
            **{f"dimacs-{Path(name).stem}": {"graph": "dimacs", "file": data / "dimacs" / name}
               for name in files},
            "dimacs-rmf-long": {"graph": "frames", "width": 8, "frames": 64},
            "dimacs-rmf-wide": {"graph": "frames", "width": 28, "frames": 5},
            "dimacs-layers": {"graph": "layers", "width": 128, "layers": 128},
            "dimacs-matching": {"graph": "matching", "nodes": 40000, "degree": 4},
        },
    }


def cut_groups(setup: Setup) -> Iterator[Group]:
    for family, graphs in cut_families(setup.data).items():
        yield Group(f"Minimum cut: {family}", None, [
            Workload(f"cut/{name}", [setup.native("cut", side, **graph) for side in CUT_SOLVERS],
                     [Check("flow"), Check("cut")], needs=files_in(graph))
            for name, graph in graphs.items()])

    changing = {
        "neighbours-50k": neighbours(50000, 0.1, 0.5),
        "picture-512-strong": picture(512, "strong"),
        "picture-512-weak": picture(512, "weak"),
    }
    yield Group("Solving again, 100 times, as 10 more nodes become known", 2, [
        Workload(f"recut/{name}",
                 [setup.native("recut", side, rounds=100, changes=10, **graph) for side in CUT_SOLVERS[:2]],
                 [Check("flow")])
        for name, graph in changing.items()])

    growing: dict[str, tuple[str, str, str, int, Graph]] = {
        "path": ("cut", "arcut", "nodes", 10000, {"graph": "path"}),
        "chain-game": ("game", "two-cuts", "nodes", 10000, {"graph": "chain"}),
        "layers": ("cut", "arcut", "layers", 100, {"graph": "layers", "width": 64}),
    }
    yield Group("Long graphs: the ratio is how much longer ten times the size takes", None, [
        Workload(f"growth/{name}", [setup.native(task, side, f"{size} {key}", **graph, **{key: size})
                                    for size in (small, 10 * small)], [])
        for name, (task, side, key, small, graph) in growing.items()])
