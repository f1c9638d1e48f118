"""The results as Markdown tables and as JSON."""

import dataclasses
import json
import os
import platform
import re
import statistics
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Iterator

from .setup import ROOT, Setup
from .workload import Result, Timing

PEER_PACKAGES = ["libmaxflow-dev", "liblemon-dev", "libboost-dev", "coinor-libclp-dev", "liblinear-dev",
                 "python3-sklearn", "python3-pandas", "python3-opencv"]
HEADINGS = "| Workload | Ours | Fastest other | Ratio | Notes |\n|---|---|---|--:|---|"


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


def time_taken(timing: Timing) -> str:
    """The median, and half the distance between the quartiles."""
    median = f"{timing.median:.3g} s" if timing.median >= 1 else f"{1000 * timing.median:.3g} ms"
    if len(timing.seconds) == 1:
        return f"{median} (one run)"
    low, _, high = statistics.quantiles(timing.seconds, method="inclusive")
    return f"{median} ±{(high - low) / 2 / timing.median:.0%}"


def row(result: Result) -> str:
    name, rival = result.workload.name, result.rival
    if not rival:
        return f"| {name} | | | | not run: {result.fault} |"
    ours = result.timings[0]
    notes = [f"does not count: {result.fault}"] if result.fault else []
    notes += [f"{check.answer} {ours.answers[check.answer]:.4g} against {rival.answers[check.answer]:.4g}"
              for check in result.workload.checks if check.lower_passes]
    times = f"{time_taken(ours)} | {rival.side} {time_taken(rival)}"
    return f"| {name} | {times} | {result.ratio:.3g}× | {'; '.join(notes)} |"


def summary(results: list[Result]) -> Iterator[str]:
    """The rows of docs/speed.md. In a group's geometric mean, its families weigh alike."""
    groups: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for result in results:
        if result.ratio and not result.fault:
            groups[result.workload.name.split("/")[0]][result.workload.family].append(result.ratio)
    yield "| Workloads | That count | Ratio | Range |\n|---|--:|--:|--:|"
    for name, families in groups.items():
        ratios = [ratio for family in families.values() for ratio in family]
        mean = statistics.geometric_mean(map(statistics.geometric_mean, families.values()))
        yield f"| `{name}/` | {len(ratios)} | {mean:.3g}× | {min(ratios):.3g} to {max(ratios):.3g} |"


def write_reports(facts: dict[str, str], results: list[Result], folder: Path) -> None:
    lines = [*(f"- {name}: {value}" for name, value in facts.items()), "", *summary(results), "",
             HEADINGS, *map(row, results), ""]
    (folder / "results.md").write_text("\n".join(lines), encoding="utf-8")
    workloads = [{"name": result.workload.name, "ratio": result.ratio, "does_not_count": result.fault,
                  "sides": [dataclasses.asdict(timing) for timing in result.timings]} for result in results]
    (folder / "results.json").write_text(json.dumps({"conditions": facts, "workloads": workloads}, indent=1))
