"""The same work through WebAssembly and through whole commands."""

import dataclasses
import subprocess
from pathlib import Path
from typing import Iterator

from . import inputs
from .setup import BUNDLED, ROOT, Setup
from .workload import Check, Group, Side, Workload

PORTABLE = ["cut", "typed-cut", "grid", "expansion", "game", "oracle", "denoising", "read", "linear",
            "kernel", "tuned", "predict"]
YEAST = BUNDLED / "yeast-train.arff"
LINEAR = ["--features", "linear", "--scaling", "standard", "--lambda", "0.0002"]


def portable(setup: Setup, work: str) -> Workload:
    wasm = Side("wasm", ["node", str(ROOT / "web/bench/node.js"), work, str(YEAST)])
    program = str(setup.build / "arcut_bench_128")
    native = Side("native", [program, "portable", f"work={work}", f"yeast={YEAST}"])
    return Workload(f"wasm/{work}", [wasm, native], [Check("answer", 2e-3)])


def command(setup: Setup, name: str, answer: str, *words: object) -> Workload:
    """`answer` is a key of the printed JSON; or "error" or "sum of numbers", of the file that is written."""
    programs: dict[str, list[object]] = {
        "arcut": [setup.build / "arcut", *words, "--threads", 1, "--quiet"],
        "Node": ["node", ROOT / "web/bench/commands.js", *words],
    }
    sides = []
    for side, program in programs.items():
        if answer in ("error", "sum of numbers"):
            output = setup.scratch / f"{name}-{side}"
            sides.append(setup.python(side, "whole_command", answer, output, *program, "--output", output))
        else:
            sides.append(setup.python(side, "whole_command", answer, "-", *program, "--json"))
    return Workload(f"command/{name}", sides, [Check(answer, 0.01)])


def reading(source: inputs.Input, workload: Workload) -> Workload:
    return dataclasses.replace(workload, prepare=source.write)


def commands(setup: Setup) -> Iterator[Workload]:
    numbers = setup.input("numbers.csv", inputs.numbers)

    def predicting(name: str, table: Path, *options: str) -> Workload:
        model = setup.scratch / f"{name}-model.json"

        def train() -> None:
            if table == numbers.path:
                numbers.write()
            subprocess.run([setup.build / "arcut", "train", table, *options, "--quiet", "--output", model],
                           check=True, stdout=subprocess.DEVNULL)

        workload = command(setup, f"predict-{name}", "sum of numbers", "predict", model, table)
        return dataclasses.replace(workload, prepare=train)

    large = ["--labels", "101-last", *LINEAR]
    yield command(setup, "train-yeast", "sum of numbers", "train", YEAST, *LINEAR)
    yield reading(numbers, command(setup, "train-100mb", "sum of numbers", "train", numbers.path, *large))
    yield predicting("yeast", YEAST, *LINEAR)
    yield predicting("100mb", numbers.path, *large)

    moons = setup.input("moons-10k.csv", inputs.moons(10000, 8, 2))
    yield reading(moons, command(setup, "fill-10k", "error", "fill", moons.path,
                                 "--labels", "class", "--ignore", "truth"))
    game = setup.input("game.json", inputs.grid_game)
    yield reading(game, command(setup, "game-90k", "value", "game", game.path))
    network = setup.input("network.max", inputs.grid_network)
    yield reading(network, command(setup, "maxflow-90k", "flow", "maxflow", network.path))


def interface_groups(setup: Setup) -> Iterator[Group]:
    yield Group("The npm package under Node, against native code held to 128-bit vectors", 0.6,
                [portable(setup, work) for work in PORTABLE])
    yield Group("Whole commands with their files, against the same from a Node script", None,
                list(commands(setup)))


def time_lessons() -> str:
    """The site's figures in Chromium, as Markdown. They have no peer."""
    return subprocess.check_output(["node", ROOT / "web/bench/lessons.js"], text=True)
