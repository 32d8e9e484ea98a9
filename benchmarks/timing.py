"""Whole-process measurements, and the tables that report them."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent.resolve()
RENDER = Path(sys.executable).with_name("render")
CACHE = Path("cache")  # in the working folder, and not the user's


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def measure(*command: object, repeats: int = 1, status: int = 0, cold: bool = True) -> Run:
    """The fastest of several runs, since other work on the machine only ever adds time."""
    runs = []
    for _ in range(repeats):
        if cold:
            shutil.rmtree(CACHE, ignore_errors=True)
        with Path("output.log").open("w+") as output, Path("errors.log").open("w+") as errors:
            start = time.perf_counter()
            process = subprocess.Popen([str(word) for word in command], stdout=output, stderr=errors)
            _, ending, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(ending)
        if process.returncode != status:
            sys.exit(f"{command} failed:\n{Path('errors.log').read_text()}")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        runs.append(Run(seconds, megabytes, Path("output.log").read_text()))
    return min(runs)


def memory_in_all(*command: object) -> float:
    """The most megabytes that a cold run and all its helpers hold at once. Only Linux can say."""
    shutil.rmtree(CACHE, ignore_errors=True)
    quiet, most = subprocess.DEVNULL, 0
    with subprocess.Popen([str(word) for word in command], stdout=quiet, stderr=quiet) as process:
        while process.poll() is None:
            most = max(most, _kibibytes(str(process.pid)))
            time.sleep(0.1)
    if process.returncode:
        sys.exit(f"{command} failed.")
    return most * 1024 / 1e6 or float("nan")


def _kibibytes(process: str) -> int:
    """With its descendants. A page that several of them share counts once."""
    folder = Path("/proc", process)
    try:
        own = re.findall(r"^Pss: +(\d+)", (folder / "smaps_rollup").read_text(), re.MULTILINE)
        children = [one for file in folder.glob("task/*/children") for one in file.read_text().split()]
    except OSError:  # it has just ended
        return 0
    return sum(map(int, own)) + sum(map(_kibibytes, children))


def in_rounds(commands: Sequence[Sequence[object]], repeats: int) -> list[Run]:
    """Commands that will be compared take turns, so that a slow spell of the machine falls on them all."""
    rounds = [[measure(*command) for command in commands] for _ in range(repeats)]
    return [min(runs) for runs in zip(*rounds, strict=True)]


def probe(name: str, *arguments: object) -> list[float]:
    """The numbers that a function in probes.py gives, from a process of its own."""
    return [
        float(word) for word in measure(sys.executable, HERE / "probes.py", name, *arguments).output.split()
    ]


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def spans(runs: Sequence[Run]) -> list[str]:
    return [f"{run.seconds:.2f} s" for run in runs]


def times(ratios: Sequence[float]) -> list[str]:
    return [f"{ratio:.2f}×" if ratio < 3 else f"{ratio:.1f}×" for ratio in ratios]
