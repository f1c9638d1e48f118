"""What the suite compares, and what it finds."""

import statistics
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Optional

Answers = dict[str, float]


@dataclass(frozen=True)
class Side:
    """A program that speaks the line protocol which main.cpp describes."""

    name: str
    command: list[str]


@dataclass(frozen=True)
class Check:
    """An answer on which the first side must match each other side, within a relative tolerance."""

    answer: str
    tolerance: float = 1e-9
    lower_passes: bool = False

    def passes(self, ours: float, theirs: float) -> bool:
        excess = ours - theirs if self.lower_passes else abs(ours - theirs)
        return excess <= self.tolerance * abs(theirs)


@dataclass(frozen=True)
class Workload:
    name: str  # GROUP/CASE
    sides: list[Side]  # ours first
    checks: list[Check]
    needs: list[Path] = field(default_factory=list)
    prepare: Optional[Callable[[], None]] = None
    family: str = ""  # the families of a group weigh alike in its mean
    wall_clock: bool = False  # even under --cpu-time


@dataclass
class Timing:
    side: str
    seconds: list[float] = field(default_factory=list)
    answers: Answers = field(default_factory=dict)
    stopped_after: Optional[float] = None

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)


@dataclass
class Result:
    workload: Workload
    timings: list[Timing] = field(default_factory=list)
    fault: str = ""  # why it was not run, or its times do not count
    broken: bool = False  # a side failed or was wrong, where a higher loss is only a finding

    @property
    def rival(self) -> Optional[Timing]:
        finished = [timing for timing in self.timings[1:] if timing.seconds]
        return min(finished, key=lambda timing: timing.median) if finished else None

    @property
    def ratio(self) -> Optional[float]:
        return self.rival.median / self.timings[0].median if self.rival else None
