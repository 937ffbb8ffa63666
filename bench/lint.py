#!/usr/bin/env python3
"""Times `hbplan lint` on 1,000 specs against a program that only loads them with yaml-cpp."""

import tempfile
from pathlib import Path

from timing import BUILD, HBPLAN, ROOT, print_header, print_row, require, side_by_side

SPECS = 1000


def main() -> None:
    examples = [path.read_text() for path in sorted(ROOT.glob("examples/*/*.yaml"))]
    with tempfile.TemporaryDirectory() as folder:
        for i in range(SPECS):
            text = examples[i % len(examples)].replace("table: ", f"table: n{i}")
            Path(folder, f"{i}.yaml").write_text(text)
        load, one_thread, all_threads, single = side_by_side(
            [BUILD / "load_yaml", folder],
            [HBPLAN, "lint", folder, "--threads", "1"],
            [HBPLAN, "lint", folder],
            [HBPLAN, "lint", Path(folder, "1.yaml")],
            rounds=9,
        )
    require(int(load.output) == SPECS, "the peer missed some specs")
    require(f"Checked {SPECS:,} tables" in one_thread.output, "lint missed some specs")
    require(one_thread.output == all_threads.output, "threads changed the findings")
    print_header("Job", "ms", "Times the load")
    for name, run in [("yaml-cpp, load only", load), ("lint, 1 thread", one_thread), ("lint", all_threads)]:
        print_row(name, f"{run.seconds * 1000:.0f}", f"{run.seconds / load.seconds:.2f}")
    print_row("lint, one spec", f"{single.seconds * 1000:.0f}", "")


if __name__ == "__main__":
    main()
