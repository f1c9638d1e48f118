"""Where the programs and the data are."""

from dataclasses import dataclass
from pathlib import Path

from .workload import Side

BENCH = Path(__file__).resolve().parents[1]
ROOT = BENCH.parents[1]


@dataclass(frozen=True)
class Setup:
    build: Path
    data: Path
    out: Path
    seed: int

    def native(self, task: str, side: str, name: str = "", **arguments: object) -> Side:
        pairs = [f"{key}={value}" for key, value in {"side": side, "seed": self.seed, **arguments}.items()]
        return Side(name or side, [str(self.build / "arcut_bench"), task, *pairs])
