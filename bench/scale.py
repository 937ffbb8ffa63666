"""Time and peak memory at one and at ten times the size, with the records coming from a pipe."""

import shlex
import tempfile

from inputs import events, spec
from timing import HBPLAN, print_header, print_row, run


def measure(arguments: list[str], feed: list[str]) -> tuple[float, float]:
    with tempfile.NamedTemporaryFile("r") as peak:
        command = shlex.join(["time", "-q", "-f", "%M", "-o", peak.name, HBPLAN, *arguments, "--sample", "-"])
        seconds = run(["bash", "-c", f"{shlex.join(feed)} | env {command}"]).seconds
        return seconds, int(peak.read()) / 1024


def main() -> None:
    print_header("Work", "Records", "Time", "Memory", "Ten times as many", "Memory")
    for name, arguments, records in [
        ("`simulate --no-storage`", ["simulate", "--no-storage", str(spec("murmur3"))], 10_000_000),
        ("`splits`", ["splits", str(spec(None))], 10_000_000),
        ("`simulate`", ["simulate", str(spec("murmur3"))], 3_000_000),
    ]:
        # Stored records must be distinct; for the others the same file ten times over saves the disk.
        small = [str(events(records))]
        large = [str(events(10 * records))] if name == "`simulate`" else small * 10
        cells = [
            f"{s:.2f} s | {mb:.0f} MB" for s, mb in (measure(arguments, ["cat", *f]) for f in (small, large))
        ]
        print_row(name, f"{records:,}", *cells)


main()
