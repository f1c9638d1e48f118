"""The workloads of cuts on photos, stereo pairs and volumes, against the fastest published solvers."""

from typing import Iterator

from .cuts import Graph, neighbours
from .setup import RESEARCH_PEERS, Setup, files_in
from .workload import Check, Group, Workload

CUT_PEERS = ["eibfs", "tuned-bk", "pseudoflow"]


def photo(setup: Setup, name: str, neighbours: int, colours: bool) -> Graph:
    folder = setup.data / "photos"
    return {"graph": "photo", "photo": folder / "images" / f"{name}.jpg", "neighbours": neighbours,
            "strokes": folder / "strokes-sparse" / f"{name}.png", "colours": int(colours)}


def tsukuba(setup: Setup) -> Graph:
    return {eye: setup.data / "stereo" / f"tsukuba-{eye}.png" for eye in ("left", "right")}


def volume(width: int, evidence: float) -> Graph:
    return {"graph": "volume", "width": width, "evidence": evidence}


def cut_graphs(setup: Setup) -> dict[str, Graph]:
    photos = [("69020", 8), ("ceramic", 8), ("388016", 4), ("stone1", 4)]
    return {
        **{f"colours-{name}-{n}": photo(setup, name, n, colours=True) for name, n in photos},
        **{f"strokes-{name}-{n}": photo(setup, name, n, colours=False) for name, n in photos},
        **{f"stereo-move-{alpha}": {"graph": "stereo-move", "alpha": alpha} | tsukuba(setup)
           for alpha in (6, 14)},
        "volume-80-strong": volume(80, 3),
        "volume-70-weak": volume(70, 0.3),
        "volume-60-seeds-only": volume(60, 0),
    }


def cut_groups(setup: Setup) -> Iterator[Group]:
    for side, title, target in [("grid", "the grid interface", 2), ("maxflow", "MaxFlow, with doubles", 1.2),
                                ("grid-doubles", "the grid interface, with doubles", None)]:
        yield Group(f"Pictures and volumes, through {title}", target, [
            Workload(f"vision-{side}/{name}",
                     [setup.native("grid-cut", solver, **graph) for solver in (side, *CUT_PEERS)],
                     [Check("cut", 0)], needs=[RESEARCH_PEERS / "reimpls", *files_in(graph)])
            for name, graph in cut_graphs(setup).items()])

    large = {"volume-160-weak": volume(160, 0.3), "volume-200-strong": volume(200, 3),
             "colours-ceramic-8": photo(setup, "ceramic", 8, colours=True),
             "strokes-ceramic-8": photo(setup, "ceramic", 8, colours=False)}
    yield Group("One cut on two threads, against one", 1.5, [
        Workload(f"cut-threads/{name}",
                 [setup.native("grid-cut", side, **graph) for side in ("grid-two-threads", "grid")],
                 [Check("cut", 0)], needs=files_in(graph), wall_clock=True)
        for name, graph in large.items()])


def stroke_groups(setup: Setup) -> Iterator[Group]:
    graphs: dict[str, Graph] = {
        f"{'colours' if colours else 'strokes'}-{name}":
        photo(setup, name, 8, colours) | {"mask": setup.data / "photos/masks" / f"{name}.png"}
        for name in ("69020", "ceramic", "388016") for colours in (True, False)}
    for side in ("grid", "maxflow"):
        yield Group(f"Solving again after each of ten strokes on a photo: {side}", 2, [
            Workload(f"stroke-{side}/{name}",
                     [setup.native("stroke", solver, **graph) for solver in (side, "libmaxflow")],
                     [Check("flow", 0)], needs=files_in(graph))
            for name, graph in graphs.items()])


def class_groups(setup: Setup) -> Iterator[Group]:
    def quantised(name: str, classes: int, weight: int) -> Graph:
        return {"graph": "quantised", "photo": setup.data / "photos/images" / f"{name}.jpg",
                "classes": classes, "weight": weight}

    grids = {
        "tsukuba": {"graph": "stereo"} | tsukuba(setup),
        "8-colours": quantised("69020", 8, 30),
        "16-colours": quantised("388016", 16, 15),
        "32-colours": quantised("37073", 32, 10),
    }
    graphs = {f"neighbours-20k-{name}": neighbours(20000, 0, 1) | {"classes": 10, "weight": weight}
              for name, weight in [("weak", 20), ("strong", 60)]}
    for side, games in [("grid", grids), ("edges", grids | graphs)]:
        yield Group(f"Alpha-expansion to convergence: {side}", 5, [
            Workload(f"expansion-{side}/{name}",
                     [setup.native("expansion", solver, **game) for solver in (side, "gco")],
                     [Check("energy", 2e-3, lower_passes=True)],
                     needs=[RESEARCH_PEERS / "gco", *files_in(game)], shown=("energy",))
            for name, game in games.items()])

    yield Group("The relaxed game on pictures of 64 × 64, to 0.001 a node", 100, [
        Workload(f"relaxed/{classes}-classes-weight-{weight}",
                 [setup.native("relaxation", side, width=64, classes=classes, weight=weight)
                  for side in ("arcut", "clp-dual", "clp")],
                 [Check("value a node", 1e-3)])
        for classes, weight in [(3, 0.25), (5, 0.5)]])


def vision_groups(setup: Setup) -> Iterator[Group]:
    for groups in (cut_groups, stroke_groups, class_groups):
        yield from groups(setup)
