"""The energies that computer vision cuts, in the 32-bit whole numbers that its solvers are given."""

import warnings
from pathlib import Path
from typing import Any, Callable

import cv2  # type: ignore[import]
import numpy as np
from numpy.random import Generator
from scipy.cluster.vq import kmeans2  # type: ignore[import]

from .graphs import Arrays, undirected

UNIT = 100  # whole numbers to one unit of a real energy
OBJECT, BACKGROUND = (0xCF, 0xFF, 0xFF), (0x00, 0x00, 0xDB)  # the GrabCut set's strokes, with blue first

Shape = tuple[int, ...]
Cells = tuple[slice, ...]


def read_picture(path: Path) -> Any:
    return cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR).astype(float)


def directions(shape: Shape, diagonals: bool = False) -> list[tuple[Cells, Cells]]:
    """For each direction, in the order of arcut::Grid: slices of its edges' first and second ends."""
    steps = np.eye(len(shape), dtype=int).tolist() + ([[1, 1], [1, -1]] if diagonals else [])
    can_go = {1: slice(None, -1), 0: slice(None), -1: slice(1, None)}
    return [(tuple(can_go[move] for move in step), tuple(can_go[-move] for move in step)) for step in steps]


def by_direction(shape: Shape, value: Callable[[Cells, Cells], Any], diagonals: bool = False) -> Any:
    """Each cell's value for the edge to its neighbour in each direction, or 0 where it has none."""
    pairs = directions(shape, diagonals)
    values = np.zeros((len(pairs), *shape))
    for own, (cells, others) in zip(values, pairs):
        own[cells] = value(cells, others)
    return values


def grid(unary: Any, weights: Any) -> Arrays:
    """`weights` has a number or an array for each direction."""
    return {"shape": unary.shape, "directions": len(weights),
            "unary": np.round(unary).astype(int), "weights": np.round(weights).astype(int)}


def class_grid(costs: Any, weight: int, limit: int = 1) -> Arrays:
    """`costs` has a last axis of classes. Their distance is linear up to the `limit`, so 1 means Potts."""
    classes = np.arange(costs.shape[2])
    pairwise = np.minimum(abs(classes[:, None] - classes), limit)
    return grid(-costs, [weight, weight]) | {"shape": costs.shape[:2], "pairwise": pairwise}


def edges_of(shape: Shape, weights: Any) -> tuple[Any, Any, Any]:
    """The ends and the weight of each edge that weighs anything, cell by cell."""
    cells = np.arange(np.prod(shape)).reshape(shape)
    heads = by_direction(shape, lambda _, others: cells[others], diagonals=len(weights) == 4)
    heads = heads.reshape(len(weights), -1).T
    weights = np.broadcast_to(weights.reshape(len(weights), -1).T, heads.shape)
    exists = (heads > 0) & (weights > 0)
    return np.nonzero(exists)[0], heads[exists].astype(int), weights[exists]


def with_edges(problem: Arrays) -> Arrays:
    tails, heads, weights = edges_of(problem["shape"], problem["weights"])
    return problem | {"ends": np.column_stack([tails, heads]), "capacities": weights}


def certainty(weights: Any) -> int:
    """A unary that outweighs all of a cell's edges."""
    return 1 + 2 * sum(round(float(own.max())) for own in weights)


def shapes(random: Generator, width: int, strength: float) -> Arrays:
    """A few noisy discs and boxes, as a list of edges that weaken across contrast."""
    places = (np.indices((width, width)).T + 0.5) / width
    clean = np.zeros((width, width), bool)
    for is_disc in random.random(random.integers(2, 5)) < 0.5:
        offsets = (places - random.uniform(0.15, 0.85, 2)) / random.uniform(0.14, 0.3, 1 if is_disc else 2)
        clean |= np.linalg.norm(offsets, 2 if is_disc else np.inf, axis=2) <= 1
    grey = random.normal(clean, 0.6)
    weights = by_direction(grey.shape, lambda a, b: 0.2 + np.exp(-np.square(grey[a] - grey[b])))
    return undirected(strength * (grey - 0.5), *edges_of(grey.shape, weights))


def colour_odds(pixels: Any, on_object: Any, on_background: Any) -> Any:
    """The log odds of each pixel's colour, from histograms of the painted pixels."""
    bins = (pixels // 16 @ (256, 16, 1)).astype(int)
    counts = [np.bincount(bins[painted], minlength=16**3) + 0.1 for painted in (on_object, on_background)]
    return np.log(counts[0] / counts[0].sum() / (counts[1] / counts[1].sum()))[bins]


def photo(_: Generator, folder: Path, name: str, neighbours: int, colours: bool) -> Arrays:
    """GrabCut's energy or, without `colours`, that of Boykov and Jolly from the strokes alone."""
    pixels = read_picture(folder / "images" / f"{name}.jpg")
    strokes = read_picture(folder / "strokes-sparse" / f"{name}.png")
    on_object, on_background = ((strokes == colour).all(axis=2) for colour in (OBJECT, BACKGROUND))
    shape, diagonals = on_object.shape, neighbours == 8
    contrasts = by_direction(shape, lambda a, b: np.square(pixels[a] - pixels[b]).sum(axis=2), diagonals)
    is_edge = by_direction(shape, lambda a, b: 1, diagonals)
    weights = is_edge * 50 * UNIT * np.exp(-contrasts * is_edge.sum() / (2 * contrasts.sum()))
    weights[2:] /= np.sqrt(2)
    unary = UNIT * colour_odds(pixels, on_object, on_background) if colours else np.zeros(shape)
    unary[on_object], unary[on_background] = certainty(weights), -certainty(weights)
    return grid(unary, weights)


def corrected_photo(random: Generator, folder: Path, name: str, colours: bool) -> Arrays:
    """As a user would, ten strokes each paint a short bar of the true label through a pixel that is wrong."""
    import arcut  # type: ignore[import]

    problem = photo(random, folder, name, 8, colours)
    mask = read_picture(folder / "masks" / f"{name}.png")[..., 0].ravel()
    unary = problem["unary"].copy()
    bar = np.add.outer(np.arange(-2, 3) * unary.shape[1], np.arange(-20, 21)).ravel()
    added = np.where(mask == 255, 2, -2) * certainty(problem["weights"])
    strokes = []
    for _ in range(10):
        labels = arcut.best_grid_labelling(unary, list(problem["weights"]), 8, threads=1).ravel()
        centre = random.choice(np.flatnonzero(mask == np.where(labels == 1, 0, 255)))
        strokes.append(np.intersect1d(centre + bar, np.flatnonzero(mask == mask[centre])))
        unary.flat[strokes[-1]] += added[centre]
    changed = np.concatenate(strokes)
    return problem | {"round_sizes": list(map(len, strokes)), "changed": changed, "added": added[changed]}


def stereo(_: Generator, folder: Path, limit: int = 1) -> Arrays:
    """Tsukuba's 16 disparities, each costing min(Σ|ΔRGB|, 60) with wrap-around, and a weight of 20."""
    left, right = (read_picture(folder / f"tsukuba-{eye}.png") for eye in ("left", "right"))
    costs = [abs(left - np.roll(right, disparity, axis=1)).sum(axis=2) for disparity in range(16)]
    return class_grid(np.minimum(np.dstack(costs), 60), 20, limit)


def stereo_move(random: Generator, folder: Path, alpha: int) -> Arrays:
    """The expansion move to `alpha` from each pixel's own best disparity."""
    problem = stereo(random, folder)
    weight = problem["weights"][0]
    labels = problem["unary"].argmax(axis=2)
    unary = problem["unary"][..., alpha] - problem["unary"].max(axis=2)
    weights = np.zeros((2, *labels.shape))
    for own, (a, b) in zip(weights, directions(labels.shape)):
        a_has, b_has = labels[a] == alpha, labels[b] == alpha
        are_free = ~a_has & ~b_has
        half = weight // 2 * (are_free & (labels[a] != labels[b]))
        own[a] = weight * are_free - half
        unary[a] += half + weight * (b_has & ~a_has)
        unary[b] += half + weight * a_has
    return grid(unary, weights)


def quantised(_: Generator, file: Path, classes: int, weight: int) -> Arrays:
    """A photo in a few colours found by k-means, each costing its distance from the pixel's."""
    pixels = read_picture(file)
    colours = pixels.reshape(-1, 3)
    evenly_spaced = colours[(2 * np.arange(classes) + 1) * len(colours) // (2 * classes)]
    warnings.filterwarnings("ignore", "One of the clusters is empty")  # its colour then stays as it was
    palette = kmeans2(colours, evenly_spaced, minit="matrix")[0]
    return class_grid(np.linalg.norm(pixels[:, :, None] - palette, axis=3), weight)


def noisy_greys(random: Generator, file: Path, classes: int, limit: int) -> Arrays:
    """Restoring a photo from Gaussian noise, in evenly spaced grey levels."""
    noisy = random.normal(read_picture(file).mean(axis=2), 20)
    greys = (np.arange(classes) + 0.5) * 256 / classes
    return class_grid((noisy[..., None] - greys) ** 2 / 20, 512 // classes, limit)


def volume(random: Generator, width: int, strength: float) -> Arrays:
    """Noisy blobs in a cube. At no `strength`, only the voxels deep inside and outside of them are known."""
    z, y, x = np.ix_(*[np.arange(width) / width] * 3)
    depth = np.sin(7 * x) + np.sin(9 * y) + np.sin(11 * z)
    grey = random.normal(depth > 0.5, 0.6)
    weights = by_direction(grey.shape, lambda a, b: UNIT * (0.1 + np.exp(-np.square(grey[a] - grey[b]))))
    seeds = certainty(weights) * np.select([depth > 1.8, depth < -1], [1, -1])
    return grid(UNIT * strength * (grey - 0.5) if strength > 0 else seeds, weights)


def random_weights(random: Generator, *shape: int) -> Any:
    return random.integers(1, 1001, (len(shape), *shape))


def seam(weights: Any) -> Arrays:
    """The cheapest seam between the first column and the last."""
    unary = np.zeros(weights.shape[1:])
    unary[..., 0], unary[..., -1] = certainty(weights), -certainty(weights)
    return grid(unary, weights)


def seeds(random: Generator, width: int) -> Arrays:
    """Random weights, and two bars of seeds that are a quarter of the width apart."""
    weights = random_weights(random, width, width)
    row, column = np.indices((width, width)) * 8 // width
    signs = np.isin(row, (3, 4)) * np.select([column == 2, column == 5], [1, -1])
    return grid(certainty(weights) * signs, weights)


def halves(_: Generator, height: int, width: int, weight: int) -> Arrays:
    """Unaries of 1 in the left half and -1 in the right, whose flow travels far under one large weight."""
    return grid(np.tile(np.repeat([1, -1], width // 2), (height, 1)), [weight, weight])


def noise(random: Generator, width: int, weight: int) -> Arrays:
    """Random unaries under one large weight. They sum to about 0, which is the hardest case."""
    unary = random.normal(0, 100, (width, width))
    return grid(unary - unary.mean(), [weight, weight])
