"""Times hbplan beside its peers on the same input, and checks that their answers agree."""

import json
import re
import subprocess
import sys
from pathlib import Path

from inputs import events, spec
from timing import BUILD, HBPLAN, ROOT, Command, Run, print_header, print_row, require, run, side_by_side

DUCKDB = str(BUILD / "bench-data" / "duckdb" / "bin" / "duckdb")
COLUMNS = "{user_id: 'VARCHAR', item_id: 'VARCHAR', category: 'VARCHAR', action: 'VARCHAR', ts: 'BIGINT'}"
RECORDS, STORED_RECORDS = 10_000_000, 3_000_000
missed: list[str] = []


def source(sample: Path) -> str:
    """DuckDB at its best: told the types and the dialect, and reading only the columns that it needs."""
    if sample.suffix == ".jsonl":
        return (
            f"read_json('{sample}', format='newline_delimited', columns={{user_id: 'VARCHAR', ts: 'BIGINT'}})"
        )
    return f"read_csv('{sample}', header=true, auto_detect=false, columns={COLUMNS})"


def duckdb(query: str) -> Command:
    return [DUCKDB, "-csv", "-noheader", "-c", f"SET preserve_insertion_order=false; {query}"]


def report(work: str, peer: str, ours: Run, theirs: float, must: float) -> None:
    ratio = theirs / ours.seconds
    verdict = "" if ratio >= must else " MISSED"
    missed.extend([work] if verdict else [])
    times = f"{ours.seconds:.2f} s", f"{theirs:.2f} s", f"{ratio:.1f}x{verdict}"
    print_row(work, peer, *times, f"{must:g}x", f"{ours.peak_mb:.0f} MB")


def counting(form: str, algorithm: str, must: float) -> None:
    sample = events(RECORDS, form)
    # The first six bits of the hash pick one of 64 regions, as the planned boundaries do.
    region = "(md5_number(user_id) & 255) >> 2" if algorithm == "md5" else "hash(user_id) >> 58"
    windows = f"SELECT {region} AS r, ts // 3600000 AS hour, count(*) AS n FROM {source(sample)} GROUP BY ALL"
    ours, theirs = side_by_side(
        [HBPLAN, "simulate", spec(algorithm), "--sample", sample, "--no-storage", "--format", "json"],
        duckdb(f"SELECT sum(n) FROM ({windows}) GROUP BY r ORDER BY r"),
    )
    writes = [region["writes"] for region in json.loads(ours.output)["regions"]]
    counts = [int(count) for count in theirs.output.split()]
    require(writes == counts if algorithm == "md5" else sum(writes) == sum(counts), f"{form}, {algorithm}")
    peer = "DuckDB, `md5`" if algorithm == "md5" else "DuckDB, its own `hash`"
    report(f"`simulate --no-storage`, {form}, {algorithm}", peer, ours, theirs.seconds, must)


def splits() -> None:
    sample = events(RECORDS)
    key = "user_id || '_' || (9999999999999 - ts)"
    ours, theirs = side_by_side(
        [HBPLAN, "splits", spec(None), "--sample", sample],
        duckdb(f"SELECT quantile_disc({key}, {[i / 64 for i in range(1, 64)]}) FROM {source(sample)}"),
        rounds=3,
    )
    # Each region's exact share of the bytes: three cells, each with the key, 21 more bytes and its name.
    size = "3 * (strlen(k) + 21) + strlen(item_id || category || action) + strlen('item_idcategoryaction')"
    starts = f"SELECT unnest({['', *ours.output.split()]}) AS start"
    joined = f"(SELECT {key} AS k, * FROM {source(sample)}) ASOF JOIN ({starts}) ON k >= start"
    shares = [int(n) for n in run(duckdb(f"SELECT sum({size}) FROM {joined} GROUP BY start")).output.split()]
    error = max(abs(64 * share / sum(shares) - 1) for share in shares)
    require(len(shares) == 64 and error <= 0.02, f"a region is {error:.1%} off an equal share")
    report(
        f"`splits`, 64 regions, each within {error:.1%}", "DuckDB, exact quantiles", ours, theirs.seconds, 10
    )


def replay_command() -> Command:
    return [HBPLAN, "simulate", spec("md5"), "--sample", events(STORED_RECORDS), "--format", "json"]


def storing() -> None:
    cells = 3 * STORED_RECORDS
    database = BUILD / "bench-data" / "db_bench"
    settings = "memtablerep=vector allow_concurrent_memtable_write=false disable_auto_compactions disable_wal"
    settings += " key_size=40 value_size=8 compression_type=snappy batch_size=1000 write_buffer_size=67108864"
    settings += " max_write_buffer_number=8 max_background_flushes=2"
    settings += " level0_slowdown_writes_trigger=9999 level0_stop_writes_trigger=9999"
    peer = ["db_bench", "--benchmarks=fillrandom,flush", f"--num={cells}", f"--db={database}"]
    ours, theirs = side_by_side(replay_command(), peer + [f"--{s}" for s in settings.split()], rounds=3)
    subprocess.run(["rm", "-r", database], check=True)
    written = re.search(r"fillrandom.* (\d+) operations", theirs.output)
    stored = json.loads(ours.output)["storage"]["cells"]
    require(written is not None and int(written[1]) == cells == stored, "cells stored")
    report("`simulate`, 3 million records of 3 cells", "`db_bench fillrandom`", ours, theirs.seconds, 2)


def real_hbase() -> None:
    sample = events(STORED_RECORDS)
    answer = BUILD / "bench-data" / "hbase.json"
    # The tests start Java for a quick start; a load wants the full compiler, and heap for every memstore.
    java = "_JAVA_OPTIONS=-XX:TieredStopAtLevel=4 -Xms10g -Xmx10g"
    environment = ["env", java, f"BENCH_SAMPLE={sample}", f"BENCH_ANSWER={answer}"]
    run([*environment, ROOT / "scripts" / "test-hbase", "bench_load.py"], allowed=[0])
    theirs = json.loads(answer.read_text())
    (ours,) = side_by_side(replay_command(), rounds=3)
    storage = json.loads(ours.output)["storage"]
    require(
        abs(storage["bytes"] / theirs["bytes"] - 1) < 0.05, f"{storage['bytes']} and {theirs['bytes']} bytes"
    )
    report("The same", "HBase: load, flush, compact", ours, theirs["seconds"], 10)


def main() -> None:
    print_header("Work", "Peer", "hbplan", "Peer", "Ratio", "Must reach", "Memory")
    for form, must in ("csv", 2), ("jsonl", 1.5), ("csv.gz", 1.5):
        for algorithm in "md5", "murmur3":
            counting(form, algorithm, must)
    splits()
    storing()
    real_hbase()
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
