"""Where the programs and the data are."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .workload import Side

BENCH = Path(__file__).resolve().parents[1]
ROOT = BENCH.parents[1]
BUNDLED = ROOT / "datasets/bundled"
RESEARCH_PEERS = Path(os.environ.get("ARCUT_PEERS", ROOT / "build/peers"))


def files_in(arguments: dict[str, Any]) -> list[Path]:
    return [value for value in arguments.values() if isinstance(value, Path)]


@dataclass(frozen=True)
class Setup:
    build: Path
    data: Path
    out: Path
    seed: int

    @property
    def scratch(self) -> Path:
        return self.out / "files"

    def python(self, name: str, *words: object) -> Side:
        return Side(name, [sys.executable, str(BENCH / "peers/python_jobs.py"), *map(str, words)])

    def split(self, name: str) -> dict[str, Any]:
        """A multi-label set's files. Yeast comes with the project."""
        if name == "yeast":
            return {part: BUNDLED / f"yeast-{part}.arff" for part in ("train", "test")}
        stem = self.data / "mulan" / name
        return {"train": Path(f"{stem}-train.arff"), "test": Path(f"{stem}-test.arff"),
                "xml": Path(f"{stem}.xml")}

    def native(self, task: str, side: str, name: str = "", **arguments: object) -> Side:
        pairs = [f"{key}={value}" for key, value in (arguments | {"seed": self.seed}).items()]
        return Side(name or side, [str(self.build / "arcut_bench"), task, side, *pairs])
