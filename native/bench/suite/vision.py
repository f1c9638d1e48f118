"""The workloads of cuts on photos, stereo pairs and volumes, against the fastest published solvers."""

from itertools import cycle
from typing import Iterator, Optional

from .cuts import Graph, neighbours
from .setup import RESEARCH_PEERS, Setup, files_in
from .workload import Check, Group, Workload

CUT_PEERS = ["eibfs", "tuned-bk", "pseudoflow"]

PHOTOS = """69020 388016 ceramic stone1 106024 153077 181079 208001 21077 24077 304074 37073 banana1 banana3
bool doll flower grave memorial person1 person3 person5 person7 scissors teddy""".split()


def photo(setup: Setup, name: str, neighbours: int, colours: bool) -> Graph:
    folder = setup.data / "photos"
    return {"graph": "photo", "photo": folder / "images" / f"{name}.jpg", "neighbours": neighbours,
            "strokes": folder / "strokes-sparse" / f"{name}.png", "colours": int(colours)}


def tsukuba(setup: Setup) -> Graph:
    return {eye: setup.data / "stereo" / f"tsukuba-{eye}.png" for eye in ("left", "right")}


def volume(width: int, evidence: float) -> Graph:
    return {"graph": "volume", "width": width, "evidence": evidence}


def photo_graphs(setup: Setup, names: list[str]) -> dict[str, Graph]:
    """Each photo with both energies. The neighbours alternate between 8 and 4."""
    return {f"{energy}-{name}-{n}": photo(setup, name, n, colours=energy == "colours")
            for energy in ("colours", "strokes") for name, n in zip(names, cycle((8, 4)))}


def other_graphs(setup: Setup) -> dict[str, Graph]:
    return {
        **{f"stereo-move-{alpha}": {"graph": "stereo-move", "alpha": alpha} | tsukuba(setup)
           for alpha in (6, 14)},
        "volume-80-strong": volume(80, 3),
        "volume-70-weak": volume(70, 0.3),
        "volume-60-seeds-only": volume(60, 0),
    }


def long_graphs(setup: Setup) -> dict[str, Graph]:
    def generated(graph: str, width: int, height: int, **more: int) -> Graph:
        return {"graph": graph, "width": width, "height": height, **more}

    return {
        "seam-400": generated("seam", 400, 400),
        "seam-1500-by-100": generated("seam", 1500, 100),
        "seam-volume-50": generated("seam", 50, 50, depth=50),
        **{f"seam-{name}-{n}": photo(setup, name, n, colours=False) | {"graph": "seam"}
           for name, n in [("24077", 4), ("181079", 8)]},
        "seeds-400": generated("seeds", 400, 400),
        "halves-400": generated("faint", 400, 400, weight=400),
        "halves-5000-by-20": generated("faint", 5000, 20, weight=1500),
        "noise-400": generated("faint", 400, 400, weight=1000, noise=100),
    }


def cut_group(setup: Setup, title: str, target: Optional[float], name: str, graphs: dict[str, Graph],
              sides: list[str]) -> Group:
    return Group(title, target, [
        Workload(f"{name}/{case}", [setup.native("grid-cut", side, **graph) for side in sides],
                 [Check("cut", 0)], needs=[RESEARCH_PEERS / "reimpls", *files_in(graph)])
        for case, graph in graphs.items()])


def cut_groups(setup: Setup) -> Iterator[Group]:
    for side, title, target, photos in [("grid", "grids", 2, PHOTOS),
                                        ("arrays", "arrays of edges", 1.3, PHOTOS),
                                        ("grid-doubles", "grids of doubles", None, PHOTOS[:4]),
                                        ("maxflow", "edges in MaxFlow, with doubles", None, PHOTOS[:4])]:
        graphs = photo_graphs(setup, photos) | other_graphs(setup)
        yield cut_group(setup, f"Pictures and volumes, as {title}", target, f"vision-{side}", graphs,
                        [side, *CUT_PEERS])

    for side in ("grid", "arrays"):
        yield cut_group(setup, f"Long flows: {side}", 1, f"long-{side}",
                        long_graphs(setup), [side, "pseudoflow", "eibfs"])

    large = {"volume-160-weak": volume(160, 0.3), "volume-200-strong": volume(200, 3),
             "colours-ceramic-8": photo(setup, "ceramic", 8, colours=True),
             "strokes-ceramic-8": photo(setup, "ceramic", 8, colours=False),
             "seam-600": {"graph": "seam", "width": 600, "height": 600}}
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
