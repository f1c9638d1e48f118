"""Runs the sides of a workload in turn, each in a process of its own, and checks their answers."""

import json
import math
import os
import select
import signal
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Optional

from .workload import Result, Side, Timing, Workload

SHORTEST_SAMPLE = 0.03  # seconds; shorter runs are repeated, and their mean is one sample
SAMPLES = 5
FEWEST_SAMPLES = 3
SECONDS_A_SIDE = 1.0  # past this, a side stops at FEWEST_SAMPLES
LONG_RUN = 5.0  # seconds; such a side runs once
HOPELESS = 2  # times the fastest peer's time

ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # Where glibc's own thresholds end up. Left to drift, they make small runs three times slower by chance.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(64 << 20),
}


class Worker:
    def __init__(self, side: Side, clock: str) -> None:
        self.timing = Timing(side.name)
        self.clock = clock
        self.repeats = 1
        self.spent = 0.0
        self.least_cpu = math.inf
        self.process = subprocess.Popen(
            side.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
            env=os.environ | ENVIRONMENT, start_new_session=True)

    def stop(self) -> None:
        if self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.communicate()

    def read_line(self) -> str:
        assert self.process.stdout
        line: str = self.process.stdout.readline()
        if not line:
            raise ChildProcessError(f"{self.timing.side} failed")
        return line

    def processor_time(self) -> float:
        user, system = Path(f"/proc/{self.process.pid}/stat").read_text().split()[13:15]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def sample(self, limit: Optional[float] = None) -> None:
        """`limit` is in processor time, so that a busy machine stops no peer early."""
        start, used = time.monotonic(), self.processor_time()
        print(self.repeats, file=self.process.stdin, flush=True)
        while limit and not select.select([self.process.stdout], [], [], 0.05)[0]:
            if self.processor_time() - used > limit:
                self.timing.stopped_after = limit
                self.stop()
                return
        answers = json.loads(self.read_line())
        clocks = {clock: answers.pop(clock) for clock in ("wall", "cpu")}
        self.timing.seconds.append(clocks[self.clock])
        self.timing.answers = answers
        self.least_cpu = min(self.least_cpu, clocks["cpu"])
        self.spent += (time.monotonic() - start) * min(1, clocks[self.clock] / clocks["wall"])

    def warm_up(self, limit: Optional[float]) -> None:
        """The first run counts only if it is too long for a cold start to matter."""
        self.sample(limit)
        if self.timing.seconds and self.timing.median < SECONDS_A_SIDE / FEWEST_SAMPLES:
            self.timing.seconds.clear()
            self.repeats = math.ceil(SHORTEST_SAMPLE / self.spent)
            self.spent = 0

    def wants_sample(self) -> bool:
        seconds = self.timing.seconds
        if self.timing.stopped_after or (seconds and seconds[0] > LONG_RUN):
            return False
        return len(seconds) < FEWEST_SAMPLES or self.spent < SECONDS_A_SIDE


def check_answers(result: Result) -> None:
    ours = result.timings[0]
    if ours.answers.get("converged") == 0:
        result.fault, result.broken = f"{ours.side} did not converge", True
    for other in result.timings[1:]:
        for check in result.workload.checks if other.answers else []:
            mine, theirs = ours.answers[check.answer], other.answers[check.answer]
            if check.passes(mine, theirs):
                continue
            if check.lower_passes:
                result.fault = f"our {check.answer} is higher"
            else:
                result.fault = f"{check.answer} is {mine:.10g}, but {theirs:.10g} by {other.side}"
                result.broken = True


def interleave(workload: Workload, clock: str) -> Result:
    with ExitStack() as stack:
        workers = [Worker(side, clock) for side in workload.sides]
        for worker in workers:
            stack.callback(worker.stop)
        for worker in workers:
            worker.read_line()
        for index, worker in enumerate(workers):
            fastest_peer = min((peer.least_cpu for peer in workers[1:index]), default=None)
            worker.warm_up(None if fastest_peer is None else 0.3 + HOPELESS * fastest_peer)
        result = Result(workload, [worker.timing for worker in workers])
        check_answers(result)
        for turn in range(SAMPLES):
            for worker in reversed(workers) if turn % 2 else workers:
                if worker.wants_sample():
                    worker.sample()
            check_answers(result)
    return result


def measure(workload: Workload, cpu_time: bool) -> Result:
    try:
        for path in workload.needs:
            path.stat()  # raises if the file is absent
        if workload.prepare:
            workload.prepare()
        return interleave(workload, "cpu" if cpu_time and not workload.wall_clock else "wall")
    except FileNotFoundError as error:
        return Result(workload, fault=f"{Path(error.filename).name} is absent")
    except ChildProcessError as error:
        return Result(workload, fault=str(error), broken=True)
