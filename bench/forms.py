"""Times each command on each form of input, small and large."""

import shlex
from pathlib import Path

from inputs import DATA, events, spec
from timing import HBPLAN, ROOT, Command, print_header, print_row, side_by_side


def show(work: str, command: Command) -> None:
    (median,) = side_by_side(command, rounds=3)
    print_row(work, f"{median.seconds:.3f} s", f"{median.peak_mb:.0f} MB")


def many_specs(count: int) -> Path:
    folder = DATA / f"specs-{count}"
    folder.mkdir(exist_ok=True)
    examples = sorted(ROOT.glob("examples/*/*.yaml"))
    for i in range(count):
        text = examples[i % len(examples)].read_text().replace("\n\nfields:", f"_{i}\n\nfields:")
        (folder / f"{i}.yaml").write_text(text)
    return folder


def long_script(size: int) -> Path:
    path = DATA / "long.hbase"
    statement = (
        "create 't{}', {{NAME => 'd', COMPRESSION => 'SNAPPY', TTL => 86400}}, SPLITS => ['4', '8', 'c']\n"
    )
    path.write_text("".join(statement.format(i) for i in range(size // len(statement))))
    return path


def main() -> None:
    print_header("Work", "Time", "Memory")
    example = ROOT / "examples" / "action_log" / "mended.yaml"
    for command in "lint", "splits", "ddl", "simulate", "review", "advise":
        show(f"`{command}` of an example", [HBPLAN, command, example])

    count = [HBPLAN, "simulate", "--no-storage", "--sample"]
    for name, records, form in [
        ("plain", 10_000_000, "csv"),
        ("zstd", 10_000_000, "csv.zst"),
        ("every value quoted", 10_000_000, "quoted"),
        ("ISO dates", 10_000_000, "iso"),
        ("100 columns", 1_000_000, "wide"),
        ("1 KB keys", 500_000, "long"),
    ]:
        sample = events(records, form)
        show(f"`simulate --no-storage`, {records:,} records, {name}", [*count, sample, spec("murmur3")])
    large = events(10_000_000)
    piped = f"cat {shlex.quote(str(large))} | {shlex.join([*count, '-', str(spec('murmur3'))])}"
    show("The plain records from a pipe", ["bash", "-c", piped])
    show("The plain records, 10,000 regions", [*count, large, spec("murmur3", 10_000)])
    show("`splits` from them, 10,000 regions", [HBPLAN, "splits", spec(None, 10_000), "--sample", large])

    for name, records, form, regions in [
        ("", 1_000_000, "csv", 64),
        (", 10,000 regions", 1_000_000, "csv", 10_000),
        (", 1 KB keys", 500_000, "long", 64),
    ]:
        review = [HBPLAN, "review", "--sample", str(events(records, form)), str(spec("murmur3", regions))]
        show(f"`review`, {records:,} records{name}", review)
    show("`lint`, 10,000 specs", [HBPLAN, "lint", many_specs(10_000)])
    show("`lint`, a script of 5 MB", [HBPLAN, "lint", long_script(5 << 20)])


main()
