"""Times ARC beside other programs. docs/speed.md gives the method."""

import argparse
import shlex
import sys
from pathlib import Path

from . import report
from .accuracy import report_accuracy
from .cut_workloads import (expansion_workloads, game_workloads, graph_workloads, growth_workloads,
                            vision_workloads)
from .learning_workloads import file_workloads, training_workloads, wasm_workloads
from .measure import measure
from .setup import ROOT, Setup

SOURCES = [vision_workloads, expansion_workloads, graph_workloads, growth_workloads, game_workloads,
           training_workloads, file_workloads, wasm_workloads]


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--only", action="append", metavar="NAME",
                        help="run the workloads whose names start with NAME; may be repeated")
    parser.add_argument("--list", action="store_true", help="print each workload's commands and run nothing")
    parser.add_argument("--accuracy", action="store_true",
                        help="score ARC beside its peers, as in docs/accuracy.md, and time nothing")
    parser.add_argument("--no-peers", action="store_true", help="with --accuracy, score ARC alone")
    parser.add_argument("--cpu-time", action="store_true", help="count processor time, for a busy machine")
    parser.add_argument("--seed", type=int, default=1, help="of the generated inputs")
    parser.add_argument("--data", type=Path, default=ROOT / "build", metavar="DIR",
                        help="holds mulan/, dimacs/, photos/, pictures/, stereo/, tables/ and uci/")
    parser.add_argument("--build", type=Path, default=ROOT / "build/native", metavar="DIR",
                        help="holds arcut_bench and arcut")
    parser.add_argument("--out", type=Path, default=ROOT / "build/bench", metavar="DIR",
                        help="gets the results")
    return parser.parse_args()


def main() -> None:
    options = read_options()
    setup = Setup(options.build.resolve(), options.data.resolve(), options.out.resolve(), options.seed)
    prefixes = tuple(options.only or [""])
    if options.accuracy:
        report_accuracy(setup, prefixes, with_peers=not options.no_peers)
        return
    workloads = [workload for source in SOURCES for workload in source(setup)
                 if workload.name.startswith(prefixes)]
    if not workloads:
        sys.exit("No workload's name starts so; --list shows them.")
    if options.list:
        for workload in workloads:
            print(workload.name, *(shlex.join(side.command) for side in workload.sides), sep="\n  ")
        return
    if not (setup.build / "arcut_bench").exists():
        sys.exit(f"{setup.build} has no arcut_bench; ./dev bench builds it.")
    setup.scratch.mkdir(parents=True, exist_ok=True)
    conditions = report.conditions(setup, options.cpu_time)
    results = []
    print(report.HEADINGS)
    for workload in workloads:
        results.append(measure(workload, options.cpu_time))
        print(report.row(results[-1]), flush=True)
        report.write_reports(conditions, results, setup.out)
    print("", *report.summary(results), f"\nWrote results.md and results.json in {setup.out}.", sep="\n")
    if any(result.broken for result in results):
        sys.exit("Some workloads failed, or their sides disagreed.")


if __name__ == "__main__":
    main()
