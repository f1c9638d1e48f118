"""Results as the cells of a table, for the terminal, Markdown and the page alike."""

import statistics

from .workload import GroupResult, Result, Timing

HEADINGS = ["Workload", "Ours", "Fastest other", "Ratio", "Notes"]


def figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:#.3g}".rstrip(".")


def duration(seconds: float) -> str:
    unit, size = ("s", 1) if seconds >= 1 else ("ms", 1e-3) if seconds >= 1e-3 else ("µs", 1e-6)
    return f"{figure(seconds / size)} {unit}"


def time_taken(timing: Timing) -> str:
    if timing.stopped_after:
        return f"stopped at {duration(timing.stopped_after)}"
    if len(timing.seconds) == 1:
        return f"{duration(timing.median)} (one run)"
    low, _, high = statistics.quantiles(timing.seconds, method="inclusive")
    return f"{duration(timing.median)} ±{(high - low) / 2 / timing.median:.0%}"


def cells(result: Result) -> list[str]:
    name = result.workload.name
    if not result.timings:
        return [name, "", "", "", f"not run: {result.absent or result.fault}"]
    ours, rival = result.timings[0], result.rival
    notes = [f"does not count: {result.fault}"] if result.fault else []
    for answer in result.workload.shown:
        values = [side.answers[answer] for side in (ours, rival) if side and answer in side.answers]
        notes.append(f"{answer} " + " against ".join(f"{value:.4g}" for value in values))
    return [name, time_taken(ours), f"{rival.side} {time_taken(rival)}" if rival else "",
            f"{figure(result.ratio)}×" if result.ratio else "", "; ".join(notes)]


def summary(part: GroupResult) -> str:
    if not part.ratios:
        return ""
    target = f" The target is {part.group.target:g}×." if part.group.target else ""
    return (f"Geometric mean {figure(statistics.geometric_mean(part.ratios))}×, "
            f"lowest {figure(min(part.ratios))}×, over the {len(part.ratios)} that count.{target}")
