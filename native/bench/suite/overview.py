"""The plot of docs/speed.md: every workload that has an outside peer, as a dot at its ratio."""

import io

import matplotlib  # type: ignore[import]
from matplotlib.figure import Figure  # type: ignore[import]

# By the part of a workload's name before the slash.
TITLES = {
    "vision-grid": "Vision cuts, as grids",
    "vision-arrays": "Vision cuts, as arrays of edges",
    "vision-maxflow": "Vision cuts, edge by edge",
    "long-grid": "Long flows, as grids",
    "expansion-grid": "Expansion, as grids",
    "expansion-edges": "Expansion, as edges",
    "stroke-grid": "Cutting after a stroke",
    "cut": "Other minimum cuts",
    "recut": "Solving those again",
    "relaxed": "The relaxed game",
    "game": "One game",
    "matrix": "Matrix games",
    "tight": "Linear training",
    "hinge": "Linear hinge training",
    "tuned": "Self-tuned training",
    "fill": "Filling a table",
    "read": "Reading CSV",
    "segment": "Cutting out photos",
}


def overview(ratios: dict[str, float]) -> str:
    """`ratios` goes by workload. The SVG is the same for the same ratios."""
    figure = Figure(figsize=(7.5, 5), layout="constrained")
    axes = figure.subplots()
    for row, family in enumerate(TITLES):
        found = [ratio for name, ratio in ratios.items() if name.startswith(f"{family}/")]
        axes.plot(found, [row] * len(found), "oC0", alpha=0.6)
    axes.axvline(1, color="0.5", zorder=0)
    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.set(yticks=range(len(TITLES)), yticklabels=TITLES.values(), ylim=(len(TITLES) - 0.5, -0.5),
             xlabel="the fastest peer's time over ours; right of the line, ours is faster")
    axes.spines[["top", "right"]].set_visible(False)
    svg = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "arcut"}):
        figure.savefig(svg, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    return svg.getvalue()
