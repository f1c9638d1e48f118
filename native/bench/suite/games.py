"""The workloads of games."""

from typing import Iterator

from .cuts import Graph, labels, neighbours
from .setup import BUNDLED, Setup, files_in
from .workload import Check, Group, Workload


def game_groups(setup: Setup) -> Iterator[Group]:
    def workloads(group: str, task: str, sides: list[str], games: dict[str, Graph],
                  shown: tuple[str, ...] = ()) -> list[Workload]:
        return [Workload(f"{group}/{name}", [setup.native(task, side, **game) for side in sides],
                         [Check("value", 1e-6)], needs=files_in(game), shown=shown)
                for name, game in games.items()]

    graphs: dict[str, Graph] = {
        "labels-14": labels(14, 13, 200),
        "labels-200": labels(200, 8, 10),
        "neighbours-1k": neighbours(1000, 0.1, 1),
        "picture-10k": {"graph": "picture", "width": 100, "unary": 2},
    }
    yield Group("Whole games, against a linear program", 100,
                workloads("game", "game", ["two-cuts", "clp-dual", "clp"], graphs))
    yield Group("The same without the canonical predictor: the value and the adversary", None,
                workloads("value", "game", ["value", "clp-dual", "clp"], graphs))
    yield Group("The restricted matrix games of double oracle", 2, workloads(
        "matrix", "matrix-game", ["arcut", "clp-primal", "clp-dual"], {
            "labels-14": labels(14, 13, 100),
            "labels-40": labels(40, 4, 10),
            "labels-100": labels(100, 4, 2),
            "yeast": setup.split("yeast"),
        }, shown=("rounds a game",)))
    yield Group("Two cuts against double oracle", None, workloads(
        "oracle", "game", ["two-cuts", "double-oracle"],
        {name: setup.split(name) for name in ("emotions", "scene", "yeast")}
        | {name: {"table": BUNDLED / f"{name}.csv"} for name in ("pima", "wisconsin")},
        shown=("cuts a game",)))
