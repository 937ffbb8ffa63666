"""Loads a small table until it has split many times, and compares its life with `hbplan simulate`."""

import hashlib
import random
import re

import harness
import pytest

RECORDS = 40_000
BATCH = 25
MIB = 1 << 20
TOLERANCES = (0.10, 0.05, 0.15)  # Of flushes, WAL bytes and regions.
COLUMNS = ["a", "b", "c"]
SETTINGS = {
    "hbase.hregion.memstore.flush.size": MIB,
    "hbase.hregion.max.filesize": 3 * MIB,
    "hbase.hstore.compaction.min.size": MIB,
    "hbase.hregion.max.filesize.jitter": 0,
}
KEYS = {
    "hashed": lambda i, draw: hashlib.md5(str(i).encode()).hexdigest()[:16],
    "rising": lambda i, draw: f"{i:016}",
    "heavy": lambda i, draw: f"{'m' * 6 if draw.random() < 0.4 else draw.randbytes(3).hex()}_{i:09}",
}


def flush_count(log, table):
    regions = set(re.findall(rf"Opened {table},.*\.([0-9a-f]{{32}})\.", log))
    return sum(region in regions for region in re.findall(r"Finished flush of .* for ([0-9a-f]{32}) in", log))


def measure(hbase, table, records):
    script = [("table", table, *(word for pair in SETTINGS.items() for word in pair)), ("family", "d")]
    script += [("create",), ("wal",)]
    for i, (row, *values) in enumerate(records):
        cells = (word for pair in zip(COLUMNS, values, strict=True) for word in pair)
        script.append(("put", row, "d", 1, *cells))
        if i % BATCH == BATCH - 1:
            # At a hundredth of the usual flush size, a flush needs this pause to keep up as it usually does.
            script.append(("send", 10))
    script += [("send", 1000), ("wal",), ("regions",)]
    wal_before, wal_after, regions = map(int, hbase.java("Tables", stdin=harness.tsv(script)).split())
    flushes = flush_count((hbase.folder / "server.log").read_text(errors="replace"), table)
    return flushes, wal_after - wal_before, regions


def predict(table, records, folder):
    (folder / "sample.tsv").write_text(harness.tsv([("id", *COLUMNS), *records]))
    spec = {
        "table": table,
        "fields": dict.fromkeys(["id", *COLUMNS], "string"),
        "row_key": {"parts": ["id"]},
        "families": ["d"],
        "options": {"configuration": SETTINGS},
        "splits": "none",
        "workload": {"sample": "sample.tsv", "batch": BATCH},
        "cluster": {"region_servers": 1},
    }
    life = harness.simulate(spec, folder)["life"]
    return life["flushes"]["total"], life["wal_bytes"], len(life["regions"])


@pytest.mark.parametrize("key", KEYS)
def test_flushes_wal_and_regions(key, hbase, tmp_path):
    draw = random.Random(1)
    records = [
        (KEYS[key](i, draw), *(draw.randbytes(draw.randint(80, 220)).hex() for _ in COLUMNS))
        for i in range(RECORDS)
    ]
    predicted = predict(f"life_{key}_0", records, tmp_path)
    # On a busy machine flushes and splits fall behind the writer, so a miss is measured again.
    for attempt in range(3):
        measured = measure(hbase, f"life_{key}_{attempt}", records)
        print(f"{key} flushes, WAL bytes, regions: predicted {predicted}, measured {measured}")
        if all(abs(p / m - 1) <= most for p, m, most in zip(predicted, measured, TOLERANCES, strict=True)):
            return
    pytest.fail(f"predicted {predicted}, measured {measured}")
