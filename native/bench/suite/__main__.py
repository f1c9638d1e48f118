"""Times ARC beside other programs. docs/speed.md gives the method."""

import argparse
import dataclasses
import shlex
import sys
import time
from pathlib import Path

from . import wording
from .accuracy import report_accuracy
from .cuts import cut_groups
from .fill_accuracy import report_fill_accuracy
from .games import game_groups
from .interfaces import interface_groups, time_lessons
from .learning import learning_groups
from .measure import measure
from .report import Run, conditions, write_reports
from .setup import ROOT, Setup
from .tables import table_groups
from .vision import vision_groups
from .workload import Group, GroupResult

SOURCES = [vision_groups, cut_groups, game_groups, learning_groups, table_groups, interface_groups]


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--only", action="append", metavar="NAME",
                        help="run the workloads whose names start with NAME; may be repeated")
    parser.add_argument("--list", action="store_true", help="print each workload's commands and run nothing")
    parser.add_argument("--accuracy", action="store_true",
                        help="score ARC beside its peers, as in docs/accuracy.md, and time nothing")
    parser.add_argument("--no-peers", action="store_true", help="with --accuracy, score ARC alone")
    parser.add_argument("--fill-accuracy", action="store_true",
                        help="score arcut fill on its suite of tables, and run nothing else")
    parser.add_argument("--cpu-time", action="store_true", help="count processor time, for a busy machine")
    parser.add_argument("--seed", type=int, default=1, help="of the generated inputs")
    parser.add_argument("--data", type=Path, default=ROOT / "build", metavar="DIR",
                        help="holds mulan/, dimacs/, photos/, pictures/, stereo/, tables/ and uci/")
    parser.add_argument("--build", type=Path, default=ROOT / "build/native", metavar="DIR",
                        help="holds arcut_bench and arcut")
    parser.add_argument("--out", type=Path, default=ROOT / "build/bench", metavar="DIR",
                        help="gets the results")
    return parser.parse_args()


def chosen_groups(setup: Setup, prefixes: tuple[str, ...]) -> list[Group]:
    groups = [
        dataclasses.replace(group, workloads=[w for w in group.workloads if w.name.startswith(prefixes)])
        for source in SOURCES for group in source(setup)]
    return [group for group in groups if group.workloads]


def run_group(group: Group, cpu_time: bool) -> GroupResult:
    print(f"\n{group.title}", flush=True)
    part = GroupResult(group, [])
    for workload in group.workloads:
        part.results.append(measure(workload, cpu_time))
        print("  {:31} {:18} {:32} {:>7}  {}".format(*wording.cells(part.results[-1])).rstrip(), flush=True)
    print(f"  {wording.summary(part)}".rstrip())
    return part


def main() -> None:
    options = read_options()
    setup = Setup(options.build.resolve(), options.data.resolve(), options.out.resolve(), options.seed)
    if options.fill_accuracy:
        report_fill_accuracy(setup.build / "arcut", setup.data, setup.scratch / "fill")
        return
    prefixes = tuple(options.only or [""])
    if options.accuracy:
        report_accuracy(setup, prefixes, with_peers=not options.no_peers)
        return
    groups = chosen_groups(setup, prefixes)
    with_lessons = "lessons".startswith(prefixes)
    if not groups and not with_lessons:
        sys.exit("No workload's name starts so; --list shows them.")
    if options.list:
        for workload in (workload for group in groups for workload in group.workloads):
            print(workload.name, *(shlex.join(side.command) for side in workload.sides), sep="\n  ")
        return
    if not (setup.build / "arcut_bench").exists():
        sys.exit(f"{setup.build} has no arcut_bench; ./dev bench builds it.")
    setup.scratch.mkdir(parents=True, exist_ok=True)
    start = time.monotonic()
    run = Run(conditions(setup, options.cpu_time), [run_group(group, options.cpu_time) for group in groups])
    print(f"\n{wording.overall(run.parts)}".rstrip())
    try:
        if with_lessons:
            run.lessons = time_lessons()
            print(run.lessons)
    finally:
        write_reports(run, setup.out)
    minutes = (time.monotonic() - start) / 60
    print(f"Wrote index.html, results.md, results.json and speed.svg in {setup.out}, "
          f"after {minutes:.1f} minutes.")
    if any(result.broken for part in run.parts for result in part.results):
        sys.exit("Some workloads failed, or their sides disagreed.")


if __name__ == "__main__":
    main()
