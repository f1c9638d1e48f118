"""The results as JSON, as Markdown, as a page with plots, and as one plot for the docs."""

import dataclasses
import html
import io
import json
import os
import platform
import re
import subprocess
from pathlib import Path

from matplotlib.figure import Figure  # type: ignore[import]

from . import wording
from .overview import overview
from .setup import ROOT, Setup
from .workload import GroupResult

PEER_PACKAGES = ["libmaxflow-dev", "liblemon-dev", "libboost-dev", "coinor-libclp-dev", "liblinear-dev",
                 "python3-sklearn", "python3-pandas", "python3-opencv"]
STYLE = """body { font: 15px/1.5 system-ui, sans-serif; max-width: 1100px; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 2.5em } table { border-collapse: collapse; width: 100% }
svg { max-width: 100%; height: auto }
th, td { text-align: left; padding: 4px 12px 4px 0; border-bottom: 1px solid #ddd; vertical-align: top }
td:not(:last-child) { white-space: nowrap } td:nth-child(4) { font-weight: 600 }"""
LESSONS = "The site's lessons, in elapsed time"


@dataclasses.dataclass
class Run:
    conditions: dict[str, str]
    parts: list[GroupResult]
    lessons: str = ""  # Markdown


def output_of(command: str) -> str:
    return subprocess.run(command, shell=True, cwd=ROOT, capture_output=True, text=True).stdout.strip()


def conditions(setup: Setup, cpu_time: bool) -> dict[str, str]:
    """Call it before the run, so that the load is that of other programs."""
    cache = dict(re.findall(r"^(\w+):\w+=(.*)", (setup.build / "CMakeCache.txt").read_text(), re.MULTILINE))
    flags = [cache["CMAKE_CXX_FLAGS"], cache[f"CMAKE_CXX_FLAGS_{cache['CMAKE_BUILD_TYPE'].upper()}"]]
    processor = output_of("sed -n '/^model name/ { s/.*: //p; q }' /proc/cpuinfo") or platform.machine()
    return {
        "Machine": f"{processor}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at the start",
        "Clock": "processor time" if cpu_time else "elapsed time",
        "Compiler": output_of(f"{cache['CMAKE_CXX_COMPILER']} --version | head -1") + " ".join(flags),
        "Node": output_of("node --version"),
        "Peers": output_of("dpkg-query -W -f '${Package} ${source:Upstream-Version}, ' "
                           + " ".join(PEER_PACKAGES)).rstrip(","),
        "Commit": output_of("git describe --always --dirty"),
        "Seed": str(setup.seed),
    }


def as_json(run: Run) -> str:
    return json.dumps({"conditions": run.conditions, "lessons": run.lessons, "groups": [
        {"title": part.group.title, "target": part.group.target, "workloads": [
            {"name": result.workload.name, "ratio": result.ratio, "does_not_count": result.fault,
             "not_run": result.absent, "sides": [dataclasses.asdict(timing) for timing in result.timings]}
            for result in part.results]}
        for part in run.parts]}, indent=1)


def as_markdown(run: Run) -> str:
    lines = [f"- {name}: {value}" for name, value in run.conditions.items()]
    lines += ["", wording.overall(run.parts)] if wording.overall(run.parts) else []
    for part in run.parts:
        rows = [wording.HEADINGS, ["---"] * len(wording.HEADINGS), *map(wording.cells, part.results)]
        lines += ["", f"### {part.group.title}", "", *(f"| {' | '.join(row)} |" for row in rows)]
        lines += ["", wording.summary(part)] if wording.summary(part) else []
    lines += ["", f"### {LESSONS}", "", run.lessons.strip()] if run.lessons else []
    return "\n".join(lines) + "\n"


def plot(part: GroupResult) -> str:
    """Each side's median and range, as multiples of our median."""
    results = [result for result in part.results if result.timings]
    if not results:
        return ""
    figure = Figure(figsize=(11, 1 + 0.4 * len(results)), layout="constrained")
    axes = figure.subplots()
    legend: dict[str, object] = {}
    for row, result in enumerate(results):
        ours = result.timings[0].median
        for index, timing in enumerate(result.timings):
            height = row + 0.13 * (index - (len(result.timings) - 1) / 2)
            if timing.stopped_after:
                arrow, = axes.plot(timing.stopped_after / ours, height, f"C{index}>", fillstyle="none")
                legend.setdefault(timing.side, arrow)
                continue
            axes.plot([min(timing.seconds) / ours, max(timing.seconds) / ours], [height] * 2, f"C{index}")
            legend[timing.side], = axes.plot(timing.median / ours, height, "osD^v"[index], color=f"C{index}")
    axes.axvline(1, color="0.8", zorder=0)
    if part.group.target:
        legend["target"] = axes.axvline(part.group.target, color="0.4", linestyle=":")
    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.set(yticks=range(len(results)), yticklabels=[result.workload.name for result in results],
             ylim=(len(results) - 0.5, -0.5), xlabel="time, as a multiple of ours")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(legend.values(), legend.keys(), loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    svg = io.StringIO()
    figure.savefig(svg, format="svg")
    return svg.getvalue()[svg.getvalue().index("<svg"):]


def as_page(run: Run) -> str:
    def tagged(tag: str, *texts: str) -> str:
        return "".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in texts)

    body = ["<ul>", *(tagged("li", f"{name}: {value}") for name, value in run.conditions.items()), "</ul>",
            tagged("p", "A ratio above 1 means that ours is faster. In the plots a mark is a median and a "
                        "line the range; a hollow arrow is a peer that was stopped there.",
                   wording.overall(run.parts))]
    for part in run.parts:
        rows = [tagged("th", *wording.HEADINGS), *(tagged("td", *wording.cells(row)) for row in part.results)]
        body += [tagged("h2", part.group.title), tagged("p", wording.summary(part)), plot(part),
                 "<table>", *(f"<tr>{row}</tr>" for row in rows), "</table>"]
    body += [tagged("h2", LESSONS), tagged("pre", run.lessons)] if run.lessons else []
    return "\n".join(['<!doctype html><html lang="en"><meta charset="utf-8"><title>ARC benchmarks</title>',
                      f"<style>{STYLE}</style><h1>ARC benchmarks</h1>", *body, "</html>\n"])


def as_overview(run: Run) -> str:
    return overview({result.workload.name: result.ratio for part in run.parts for result in part.results
                     if result.ratio and not result.fault})


def write_reports(run: Run, folder: Path) -> None:
    files = {"results.json": as_json, "results.md": as_markdown, "index.html": as_page,
             "speed.svg": as_overview}
    for name, render in files.items():
        (folder / name).write_text(render(run), encoding="utf-8")
