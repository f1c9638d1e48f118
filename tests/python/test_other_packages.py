"""The lines of docs/guides/cuts.md for users of PyMaxflow and gco, against trying every labelling."""

import itertools
import re
from typing import Any

import numpy as np
import pytest
from conftest import PROJECT
from numpy.typing import NDArray

import arcut

PAGE = (PROJECT / "docs/guides/cuts.md").read_text().split("## Coming from other packages")[1]
LINES = re.findall(r"^\| (?:PyMaxflow|gco) .*\| `(.*?)`", PAGE, re.M)
ONE_WEIGHT, MANY_WEIGHTS, FLOW, GCO_GRID, GCO_GRAPH = LINES
SEEDS = range(20)


def run(line: str, **variables: Any) -> Any:
    scope = {"np": np, "arcut": arcut, **{name: getattr(arcut, name) for name in arcut.__all__}}
    exec(re.findall(r"```python\n(.*?)```", PAGE, re.S)[0], scope)
    return eval(line, scope, variables)


def small_bytes(random: np.random.RandomState, *shape: int) -> NDArray[np.uint8]:
    """So few values that ties are common."""
    return (60 * random.randint(5, size=shape)).astype(np.uint8)


def grid_arcs(shape: tuple[int, ...]) -> NDArray[Any]:
    """From each cell to each of its neighbours."""
    cells = np.array(list(np.ndindex(*shape)))
    return np.argwhere(np.abs(cells[:, None] - cells).sum(2) == 1)


def labellings(nodes: int, classes: int) -> NDArray[Any]:
    return np.array(list(itertools.product(range(classes), repeat=nodes)))


def sink_side(s: NDArray[Any], t: NDArray[Any], w: NDArray[Any]) -> NDArray[Any]:
    """The cells that every minimum cut puts with the sink. An arc has the weight of its tail."""
    sides = labellings(s.size, 2)
    tails, heads = grid_arcs(s.shape).T
    crossing = (sides[:, tails] < sides[:, heads]).astype(int)
    costs = sides @ s.ravel() + (1 - sides) @ t.ravel() + crossing @ w.ravel()[tails]
    return np.asarray(sides[costs == costs.min()].all(0)).reshape(s.shape)


@pytest.mark.parametrize("shape", [(7,), (3, 4), (2, 2, 3), (2, 2, 2)])
def test_pymaxflow_grids(shape: tuple[int, ...]) -> None:
    for seed in SEEDS:
        random = np.random.RandomState(seed)
        s, t, w = (small_bytes(random, *shape) for _ in range(3))
        assert np.array_equal(run(ONE_WEIGHT, s=s, t=t, w=30), sink_side(s, t, np.full(shape, 30)))
        assert np.array_equal(run(MANY_WEIGHTS, s=s, t=t, w=w // 2), sink_side(s, t, w // 2))


def test_pymaxflow_graphs() -> None:
    edges = np.argwhere(~np.eye(6, dtype=bool))
    sides = np.array([side for side in labellings(6, 2) if side[0] < side[5]])
    crossing = (sides[:, edges[:, 0]] < sides[:, edges[:, 1]]).astype(int)
    for seed in SEEDS:
        capacities = small_bytes(np.random.RandomState(seed), len(edges))
        flow = run(FLOW, edges=edges, capacities=capacities, source=0, sink=5)
        assert flow == (crossing @ capacities).min()


@pytest.mark.parametrize("classes", [2, 3])
def test_gco(classes: int) -> None:
    """Like gco's, the answer is one that no expansion of a class improves."""
    edges = np.array([arc for arc in grid_arcs((2, 3)) if arc[0] < arc[1]])
    table = 30 * np.abs(np.arange(classes)[:, None] - np.arange(classes))
    for seed in SEEDS:
        costs = small_bytes(np.random.RandomState(seed), 6, classes)
        on_grid = run(GCO_GRID, costs=costs.reshape(2, 3, classes), table=table)
        weights = np.ones(len(edges), np.uint8)
        on_graph = run(GCO_GRAPH, costs=costs, edges=edges, weights=weights, table=table)
        for labels, expanded in itertools.product([on_grid, on_graph], range(classes)):
            moves = np.where(labellings(6, 2), expanded, labels)  # the first changes nothing
            borders = table[moves[:, edges[:, 0]], moves[:, edges[:, 1]]].sum(1)
            energies = costs.astype(int)[np.arange(6), moves].sum(1) + borders
            assert energies[0] == energies.min()
