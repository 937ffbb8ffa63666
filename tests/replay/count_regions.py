"""Usage: count_regions.py REPORT KEY SAMPLE. Prints the writes, then the rows, of the report's regions."""

import bisect
import collections
import csv
import datetime
import gzip
import hashlib
import json
import pathlib
import sys


def md5(text):
    return hashlib.md5(text.encode()).hexdigest()[:4]


def whole(text):
    return str(int(float(text)))


def ms(text):
    time = datetime.datetime.fromisoformat(text.rstrip("Z"))
    return int(time.replace(tzinfo=datetime.timezone.utc).timestamp()) * 1000


report, expression, sample = sys.argv[1:]
starts = [region["start_key"] for region in json.loads(pathlib.Path(report).read_text())["regions"]]
key_of = eval("lambda r: " + pathlib.Path(expression).read_text())
with gzip.open(sample, "rt", newline="", encoding="utf-8") as lines:
    delimiter = "\t" if ".tsv" in sample else ","
    records = map(json.loads, lines) if ".jsonl" in sample else csv.DictReader(lines, delimiter=delimiter)
    keys = [key_of(record) for record in records]
for counted in keys, set(keys):
    counts = collections.Counter(bisect.bisect_right(starts, key) - 1 for key in counted)
    print(*(counts[region] for region in range(len(starts))))
