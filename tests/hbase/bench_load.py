"""HBase's side of bench/peers.py. It runs only when it is named."""

import json
import os
import pathlib


def test_load(hbase):
    splits = "\t".join(f"{region * 4:02x}" for region in range(1, 64))
    hbase.java("Tables", stdin=f"table\tevents\nfamily\td\tCOMPRESSION\tSNAPPY\ncreate\t{splits}\n")
    seconds = float(hbase.java("LoadEvents", os.environ["BENCH_SAMPLE"]))
    size = int(hbase.java("Tables", stdin="table\tevents\nsize\td\n"))
    assert size > 0
    pathlib.Path(os.environ["BENCH_ANSWER"]).write_text(json.dumps({"seconds": seconds, "bytes": size}))
