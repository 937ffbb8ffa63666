"""Loads each public data set, compacts it under every codec and encoding, and compares with `simulate`."""

import csv
import gzip
import hashlib
import json
from datetime import UTC, datetime

import harness
import pytest
from test_hfile import CODECS, ENCODINGS

# The file, its time field, the key's parts, the columns and the split keys. A part is a field's text,
# "#field" for four digits of its MD5, or "-" for the time descending.
DESIGNS = {
    "retail": (
        "online-retail.csv.gz",
        "InvoiceDate",
        "#InvoiceNo InvoiceNo StockCode",
        "Description Quantity UnitPrice CustomerID",
        "4 8 c",
    ),
    "grocery": (
        "grocery-baskets.tsv.gz",
        "ts_ms",
        "household_id - product_id",
        "store_id basket_id sales_value",
        "2",
    ),
    "flights": (
        "houston-flights.jsonl.gz",
        "date",
        "#flight date carrier flight",
        "tail origin dest dep_delay",
        "8",
    ),
    "weather": (
        "airport-weather.csv.gz",
        "time_hour",
        "origin time_hour",
        "temp dewp humid wind_speed visib",
        "J L",
    ),
}


def records(path):
    with gzip.open(path, "rt", newline="") as lines:
        if ".jsonl" in path.name:
            yield from (
                {k: "" if v is None else str(v) for k, v in json.loads(line).items()} for line in lines
            )
        else:
            yield from csv.DictReader(lines, delimiter="\t" if ".tsv" in path.name else ",")


def puts(path, time_field, parts, columns):
    for record in records(path):
        time = record[time_field]
        time = int(
            time if time.isdigit() else datetime.fromisoformat(time).replace(tzinfo=UTC).timestamp() * 1000
        )
        texts = {**record, time_field: str(time), "-": str(9999999999999 - time)}
        row = (hashlib.md5(texts[p[1:]].encode()).hexdigest()[:4] if p[0] == "#" else texts[p] for p in parts)
        yield (
            "put",
            "_".join(row),
            "d",
            time,
            *(word for c in columns if record[c] for word in (c, record[c])),
        )


@pytest.mark.parametrize("name", DESIGNS)
def test_sizes_after_a_major_compaction(name, hbase, public_data, tmp_path):
    file, time_field, *words = DESIGNS[name]
    parts, columns, splits = (text.split() for text in words)
    path = public_data(file)
    pairs = [(codec, encoding) for codec in CODECS for encoding in ENCODINGS]
    script = [("table", f"sizes_{name}"), ("family", "d"), ("create", *splits)]
    script += [*puts(path, time_field, parts, columns), ("buffer",), ("flush", "d")]
    for codec, encoding in pairs:
        script.append(("alter", "d", "COMPRESSION", codec, "DATA_BLOCK_ENCODING", encoding))
        script += [("major", "d"), ("size", "d")]
    sizes = map(int, hbase.java("Tables", stdin=harness.tsv(script)).split())

    def simulate(codec, encoding):
        fields = dict.fromkeys([*(part for part in parts if part[0] not in "#-"), *columns], "string")
        special = {"-": {"field": time_field, "descending": True}}
        special |= {p: {"hash": p[1:], "algorithm": "md5", "length": 4} for p in parts if p[0] == "#"}
        spec = {
            "table": "t",
            "fields": {**fields, time_field: "time"},
            "row_key": {"separator": "_", "parts": [special.get(part, part) for part in parts]},
            "families": {"d": {"columns": columns, "compression": codec, "data_block_encoding": encoding}},
            "splits": {"keys": splits},
            "workload": {"sample": str(path), "time": time_field},
        }
        return harness.simulate(spec, tmp_path)["storage"]

    compared = simulate("NONE", "NONE")["families"][0]["codecs"]
    errors = {}
    for (codec, encoding), measured in zip(pairs, sizes, strict=True):
        declared, estimated = simulate(codec, encoding)["bytes"], compared[codec][encoding]
        print(f"{name} {codec} {encoding}: declared {declared}, compared {estimated}, measured {measured}")
        errors[codec, encoding] = max(abs(size / measured - 1) for size in (declared, estimated))
    assert {pair: e for pair, e in errors.items() if e > (0.02 if pair[0] == "NONE" else 0.05)} == {}
