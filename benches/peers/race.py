"""Runs contestants in turn on the job in `JOB`, and compares the seconds that they print."""

import statistics
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from harness import RELEASE

HERE, WORK = Path(__file__).parent, RELEASE.parent / "peers"
JOB = WORK / "job.json"
STAGES = ["sentiment", "valuation", "generation"]
Timings = dict[str, float]
Command = Sequence[str | Path]


def measure(command: Command, env: dict[str, str]) -> Timings:
    memory = WORK / "memory"
    timed: Command = ["time", "-f", "%M", "-o", memory, "env", *map("=".join, env.items())]
    output = subprocess.check_output([*timed, *command], text=True)
    timings = {stage: float(seconds) for stage, seconds in map(str.split, output.splitlines())}
    return {**timings, "MB": int(memory.read_text()) / 1024}


def ours(task: str, precision: str) -> Command:
    return [RELEASE / "examples/timings", task, JOB, "cpu", precision]


def peer(name: str) -> Command:
    return [sys.executable, HERE / "contestants.py", name, JOB]


def race(commands: Mapping[str, Command], env: dict[str, str], rounds: int) -> dict[str, Timings]:
    """The contestants take turns, and each figure is the median of its rounds."""
    runs = [{name: measure(run, env) for name, run in commands.items()} for _ in range(rounds)]
    return {
        name: {key: statistics.median(run[name][key] for run in runs) for key in runs[0][name]}
        for name in commands
    }


def report(title: str, results: dict[str, Timings]) -> None:
    """Seconds, and in brackets how many times as long as the first contestant."""
    print(title)
    for timings in results.values():
        if "generation" in timings:
            timings["pipeline"] = sum(timings[stage] for stage in STAGES)
    first = next(iter(results.values()))
    for name, timings in results.items():
        cells = (f"{key} {value:.3f} ({value / first[key]:.2f})" for key, value in timings.items())
        print(f"  {name:18}", ", ".join(cells), flush=True)
