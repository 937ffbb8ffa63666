"""What the benchmarks share: timing whole processes side by side, and printing the table."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
HBPLAN = str(BUILD / "hbplan")

Command = Sequence[str | Path]


@dataclass
class Run:
    seconds: float
    peak_mb: float
    output: str


def run(command: Command, allowed: Sequence[int] = (0, 1)) -> Run:
    """Times one process, from its start to its exit."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode not in allowed:
            sys.exit(f"{command[0]} failed with {process.returncode}:\n{errors.read().decode()}")
        return Run(seconds, usage.ru_maxrss / 1024, output.read().decode())


def side_by_side(*commands: Command, rounds: int = 5) -> list[Run]:
    """The median run of each. They take turns, so that a noisy moment hits them alike."""
    runs = zip(*[[run(command) for command in commands] for _ in range(rounds)], strict=True)
    return [
        Run(statistics.median(r.seconds for r in same), max(r.peak_mb for r in same), same[-1].output)
        for same in runs
    ]


def print_header(*names: str) -> None:
    print()
    print_row(*names)
    print("|" + "---|" * len(names))


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def require(condition: bool, message: str) -> None:
    if not condition:
        sys.exit(f"the answers differ: {message}")
