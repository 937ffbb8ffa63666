"""Holds the estimate from a part of each public data set against a replay of all of it."""

import gzip
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

DATA = Path(os.environ.get("HBPLAN_DATA", "../shared/data"))
CODECS = ["compression: SNAPPY", "compression: ZSTD, data_block_encoding: FAST_DIFF"]


class DataSet(NamedTuple):
    file: str
    fields: str
    time: str
    days: int
    keys: list[tuple[str, str, str]]  # The field that is hashed and queried, the other parts, any qualifier.


DATA_SETS = [
    DataSet(
        "online-retail.csv.gz",
        "InvoiceNo: string, StockCode: string, Description: string, Quantity: int, InvoiceDate: time, "
        "UnitPrice: float, CustomerID: string, Country: string",
        "InvoiceDate",
        128,
        [
            ("InvoiceNo", "StockCode", ""),
            ("StockCode", "InvoiceDate, InvoiceNo", ""),
            ("CustomerID", "InvoiceDate, StockCode", ""),
            ("StockCode", "", "InvoiceNo"),
            ("InvoiceNo", "", "StockCode"),
        ],
    ),
    DataSet(
        "grocery-baskets.tsv.gz",
        "household_id: int, store_id: int, basket_id: int, product_id: int, quantity: int, "
        "sales_value: float, ts_ms: time",
        "ts_ms",
        365,
        [
            ("household_id", "ts_ms, product_id", ""),
            ("store_id", "ts_ms, product_id", ""),
            ("product_id", "", "basket_id"),
        ],
    ),
    DataSet(
        "houston-flights.jsonl.gz",
        "date: time, carrier: string, flight: int, tail: string, origin: string, dest: string, "
        "dep_delay: int, distance: int",
        "date",
        90,
        [("carrier", "flight, date", ""), ("tail", "date, flight", "")],
    ),
]
PARTS = {"The first 20,000 records": slice(20_000), "One record in 100": slice(37, None, 100)}


def simulate(spec: str, lines: list[str]) -> Any:
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
        file.write(spec)
        file.flush()
        command = ["build/hbplan", "simulate", file.name, "--sample", "-", "--format", "json"]
        command += ["--fail-on", "never"]
        done = subprocess.run(command, input="".join(lines), capture_output=True, text=True, check=True)
    return json.loads(done.stdout)


def specs(data: DataSet, records: int) -> Iterator[str]:
    for lead, rest, qualifier in data.keys:
        for codec in CODECS:
            yield (
                f"table: t\nfields: {{{data.fields}}}\nsplits: none\nqueries: {{q: {{equals: [{lead}]}}}}\n"
                f"row_key: {{separator: _, parts: [{{hash: [{lead}]}}, {lead}, {rest}]}}\n"
                f"families: {{d: {{{codec}, {'qualifier: ' + qualifier if qualifier else ''}}}}}\n"
                f"workload: {{time: {data.time}, rows_per_day: {records / data.days}, days: {data.days}}}\n"
            )


def compare(data: DataSet) -> Iterator[tuple[str, list[float]]]:
    with gzip.open(DATA / data.file, "rt", encoding="utf-8") as file:
        lines = file.readlines()
    header = [] if "json" in data.file else [lines.pop(0)]
    for spec in specs(data, len(lines)):
        whole = simulate(spec, header + lines)
        size = whole["storage"]["bytes"]
        for name, part in PARTS.items():
            report = simulate(spec, header + lines[part])
            disk = report["disk"]
            row = report["estimate"]["largest_row"]["bytes"] / whole["storage"]["largest_rows"][0]["bytes"]
            read = (
                report["queries"][0]["at_volume"]["rows_read"] / whole["queries"][0]["measured"]["rows_read"]
            )
            yield name, [disk["bytes"] / size, disk["least_bytes"] <= size <= disk["most_bytes"], row, read]


def main() -> int:
    if not all((DATA / data.file).exists() for data in DATA_SETS):
        print("skipped: the public data sets are not in $HBPLAN_DATA")
        return 0
    results = [result for data in DATA_SETS for result in compare(data)]
    print("| Sample | Disk | The range holds the truth | Largest row | Rows that a query reads |")
    print("|---|---|---|---|---|")
    is_met = True
    for name in PARTS:
        disk, holds, row, read = zip(*(figures for part, figures in results if part == name), strict=True)
        spans = [f"{min(ratios):.2f} to {max(ratios):.2f}" for ratios in (disk, row, read)]
        print(f"| {name} | {spans[0]} | {sum(holds)} of {len(holds)} | {spans[1]} | {spans[2]} |")
        is_near = all(0.85 <= ratio <= 1.15 for ratio in disk)
        is_met &= (all(holds) if PARTS[name].step else is_near) and all(0.5 <= r <= 2 for r in row + read)
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
