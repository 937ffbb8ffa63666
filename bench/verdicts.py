"""Holds hbplan's verdicts on seeded designs against their truth. docs/verdicts.md has the method."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

FIRST_SEED = 300_000  # Lower seeds were in view while the statistics were chosen.
DESIGNS = 2_600
BATCH = 50


class Trial(NamedTuple):
    seed: str
    kind: str
    records: str
    truth: str
    verdict: str
    cause: str
    description: str


def judge(first: int) -> list[Trial]:
    command = ["build/judge_designs", "build/hbplan", str(first), str(BATCH)]
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    return [Trial(*line.split("\t")) for line in lines]


def report(trials: list[Trial]) -> bool:
    """Prints the table and each miss, and tells whether every target is met."""
    judged = [trial for trial in trials if trial.truth != "borderline"]
    sound = [trial for trial in judged if trial.truth == "sound"]
    hot = [trial for trial in judged if trial.truth == "hot"]
    failed = [trial for trial in hot if trial.verdict == "fail"]
    large = [trial for trial in judged if int(trial.records) >= 20_000]
    measures = [
        ("Sound, and FAIL", [trial for trial in sound if trial.verdict == "fail"], sound, 0.0),
        ("Hot, and PASS", [trial for trial in hot if trial.verdict == "pass"], hot, 0.0),
        ("Hot, and not FAIL", [trial for trial in hot if trial.verdict != "fail"], hot, 0.02),
        ("FAIL for the wrong cause", [trial for trial in failed if trial.cause == "wrong"], failed, 0.05),
        ("UNPROVEN from 20,000 records up", [t for t in large if t.verdict == "unproven"], large, 0.05),
        ("Sound, and UNPROVEN, at any size", [t for t in sound if t.verdict == "unproven"], sound, 1.0),
    ]
    kinds = len({trial.kind for trial in judged})
    print(f"{len(judged)} designs of {kinds} kinds; {len(trials) - len(judged)} more were near the limit\n")
    print("| Outcome | Designs | Of | Share | At most |\n|---|--:|--:|--:|--:|")
    for name, misses, among, most in measures:
        print(f"| {name} | {len(misses)} | {len(among)} | {len(misses) / len(among):.1%} | {most:.0%} |")
    for name, misses, _, _ in measures[:-1]:
        print(*(f"{name}: seed {trial.seed}, {trial.description}" for trial in misses), sep="\n")
    return all(len(misses) <= most * len(among) for _, misses, among, most in measures)


if __name__ == "__main__":
    with ThreadPoolExecutor(2) as pool:
        batches = pool.map(judge, range(FIRST_SEED, FIRST_SEED + DESIGNS, BATCH))
    sys.exit(0 if report([trial for batch in batches for trial in batch]) else 1)
