"""Loads a small table until it has split many times, and compares its life with `hbplan simulate`."""

import hashlib
import random
import re

import harness
import pytest

RECORDS = 40_000
BATCH = 25
MIB = 1 << 20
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


@pytest.mark.parametrize("key", KEYS)
def test_flushes_wal_and_regions(key, hbase, tmp_path):
    draw, table = random.Random(1), f"life_{key}"
    records = [
        (KEYS[key](i, draw), *(draw.randbytes(draw.randint(80, 220)).hex() for _ in COLUMNS))
        for i in range(RECORDS)
    ]

    script = [("table", table, *(word for pair in SETTINGS.items() for word in pair)), ("family", "d")]
    script += [("create",), ("wal",)]
    for i, (row, *values) in enumerate(records):
        script.append(
            ("put", row, "d", 1, *(word for pair in zip(COLUMNS, values, strict=True) for word in pair))
        )
        if i % BATCH == BATCH - 1:
            # At a hundredth of the usual flush size, a flush needs this pause to keep up as it usually does.
            script.append(("send", 4))
    script += [("send", 1000), ("wal",), ("regions",)]
    wal_before, wal_after, regions = map(int, hbase.java("Tables", stdin=harness.tsv(script)).split())
    flushes = flush_count((hbase.folder / "server.log").read_text(errors="replace"), table)

    (tmp_path / "sample.tsv").write_text(harness.tsv([("id", *COLUMNS), *records]))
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
    life = harness.simulate(spec, tmp_path)["life"]
    for name, predicted, measured, tolerance in [
        ("flushes", life["flushes"]["total"], flushes, 0.10),
        ("WAL bytes", life["wal_bytes"], wal_after - wal_before, 0.05),
        ("regions", len(life["regions"]), regions, 0.15),
    ]:
        print(f"{key} {name}: predicted {predicted:,}, measured {measured:,}")
        assert predicted == pytest.approx(measured, rel=tolerance), name
