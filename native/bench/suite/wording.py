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
    ratio = f"{figure(result.ratio)}×" if result.ratio else ""
    return [name, time_taken(ours), f"{rival.side} {time_taken(rival)}" if rival else "",
            f"({ratio})" if result.fault else ratio, "; ".join(notes)]


def summary(part: GroupResult) -> str:
    sentences = [f"The target is {part.group.target:g}×."] if part.group.target else []
    if len(part.ratios) > 1:
        sentences.insert(0, f"Geometric mean {figure(statistics.geometric_mean(part.ratios))}× and lowest "
                            f"{figure(min(part.ratios))}×, of the {len(part.ratios)} that count.")
    return " ".join(sentences)


def overall(parts: list[GroupResult]) -> str:
    """The four families of minimum cuts have one target, in which they weigh alike."""
    means = [statistics.geometric_mean(part.ratios) for part in parts
             if part.ratios and part.results[0].workload.name.startswith("cut/")]
    if len(means) < 2:
        return ""
    return (f"Minimum cut has a geometric mean of {figure(statistics.geometric_mean(means))}× over "
            f"{len(means)} families. The target is 2×, and 1× in each family.")
