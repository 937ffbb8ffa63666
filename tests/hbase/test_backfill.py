"""The commands that a review prints for a backfill, run as printed on the INPUT that it describes."""

import csv
import json
import os
import re
import shlex
import time

import harness
import pytest

DAY = 86_400_000
# What bin/hbase does for these two commands.
LAUNCHER = """hbase() {{
  local main=${{1/#completebulkload/org.apache.hadoop.hbase.tool.BulkLoadHFilesTool}}
  {java} "$main" "${{@:2}}"
}}
"""
AWKWARD = ["a\tb", "two\nlines", "cr\rlf\r\n", 'say "x", \\N', " 中 ", ""]


class Load:
    """100 records, 12 hours apart and up to six hours ago. 60 are younger than the TTL of 30 days."""

    def __init__(
        self, hbplan, hbase, folder, name, notes=("x",), key=None, ttl="30d", version="2.6", **workload
    ):
        self.hbase, self.folder, self.table = hbase, folder, f"backfill_{name}"
        newest = int(time.time() * 1000) - DAY // 4
        self.records = [(f"u{i}", newest - i * DAY // 2, notes[i % len(notes)], "buy") for i in range(100)]
        with (folder / "s.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("id", "ts", "note", "it's $kind"), *self.records])
        spec = {
            "table": self.table,
            "hbase": version,
            "fields": {"id": "string", "ts": "time", "note": "string", "it's $kind": "string"},
            "row_key": key or {"separator": "\\x00", "parts": [{"hash": ["id"]}, "id"]},
            "families": {
                "d": {"columns": ["note"], "ttl": ttl},
                "e": {"columns": ["it's $kind"], "ttl": ttl},
            },
            "splits": {"regions": 4},
            "workload": {"sample": "s.csv", "time": "ts", "backfill": {"rows": 100}, **workload},
        }
        (folder / "t.yaml").write_text(json.dumps(spec))
        report = hbplan("review", "t.yaml", "--format", "json", "--fail-on", "never", cwd=folder).stdout
        self.report = json.loads(report)
        self.keys = hbplan("key", "t.yaml", "--sample", "s.csv", cwd=folder).stdout.split("\n")[:-1]
        self.ttl = 30 * DAY // 1000 if ttl == "30d" else 2**31 - 1

    def write_input(self):
        """From the report's sentence alone."""
        about = self.report["backfill"]["input"]
        separator = re.match(r"INPUT is (\S+)-separated", about)[1]
        separator = b"\t" if separator == "tab" else unescaped(separator)
        mark = re.search(r"each record ends in (\S+) and a line feed", about)
        stamp = re.search(r"ts in epoch (\w+)", about)
        lines = []
        for key, (_, ts, note, kind) in zip(self.keys, self.records, strict=True):
            stamps = [str(ts * {"milliseconds": 1, "microseconds": 1000}[stamp[1]])] if stamp else []
            line = separator.join([unescaped(key), *(text.encode() for text in (*stamps, note, kind))])
            lines.append(line + (mark[1].encode() if mark else b"") + b"\n")
        (self.folder / "INPUT").write_bytes(b"".join(lines))

    def run(self, check=True):
        self.write_input()
        path = os.pathsep.join([str(self.hbase.folder), harness.jars("mapreduce")])
        script = LAUNCHER.format(java=shlex.join([*harness.JAVA, "-cp", path]))
        script += "\n".join(self.report["backfill"]["commands"]).replace(
            "/tmp/hfiles", f"{self.folder}/hfiles"
        )
        return harness.run(["bash", "-e"], script, check=check, cwd=self.folder)

    def visible(self):
        """Creates and loads the table, and gives {(key, column): (value, timestamp)}."""
        families = [("family", name, "TTL", self.ttl) for name in "de"]
        self.hbase.java(
            "Tables", stdin=harness.tsv([("table", self.table), *families, ("create", "4", "8", "c")])
        )
        self.run()
        cells = [line.split("\t") for line in self.hbase.java("ScanCells", self.table).splitlines()]
        return {
            (unescaped(row), column): (unescaped(value).decode(), int(ts)) for row, column, value, ts in cells
        }

    def written(self, scale=1):
        return {
            (unescaped(key), column): (value, ts * scale)
            for key, (_, ts, note, kind) in zip(self.keys, self.records, strict=True)
            for column, value in (("d:note", note), ("e:it's $kind", kind))
            if value
        }

    def findings(self, rule):
        return [finding["message"] for finding in self.report["findings"] if finding["rule"] == rule]


def unescaped(text):
    return re.sub(rb"\\x(..)", lambda match: bytes([int(match[1], 16)]), text.encode())


def values(cells):
    return {place: value for place, (value, _) in cells.items()}


@pytest.fixture
def load(hbplan, hbase, tmp_path):
    return lambda name, **options: Load(hbplan, hbase, tmp_path, name, **options)


def test_every_row_is_visible_under_a_ttl(load):
    plain = load("plain", rows_per_day=2)
    assert values(plain.visible()) == values(plain.written())
    assert not plain.findings("backfill-past-ttl")


def test_tabs_line_breaks_and_salt_bytes_arrive_as_they_are(load):
    key = [{"salt": ["id"], "buckets": 16, "encoding": "byte"}, "id"]
    awkward = load("awkward", notes=AWKWARD, key=key, version="2.1")
    assert values(awkward.visible()) == values(awkward.written())


def test_the_writers_own_timestamps_are_kept_in_their_unit(load):
    stamped = load("us", notes=AWKWARD, ttl="forever", timestamp={"field": "ts", "unit": "us"})
    assert stamped.visible() == stamped.written(scale=1000)


def test_the_cells_said_to_be_past_the_ttl_are_the_invisible_ones(load):
    stamped = load("expired", timestamp="ts", rows_per_day=2)
    assert len(stamped.visible()) == 2 * 60
    assert [message.split()[0] for message in stamped.findings("backfill-past-ttl")] == ["40.0%"] * 2


def test_a_missing_table_is_not_made_with_default_settings(load):
    done = load("missing").run(check=False)
    assert done.returncode != 0
    assert "TableNotFoundException" in done.stderr
