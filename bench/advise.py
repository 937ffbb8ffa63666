"""Times `advise` beside a full replay of the spec that it writes."""

import json
import subprocess
import tempfile
from pathlib import Path

from timing import BUILD, HBPLAN, print_header, print_row, require, run, side_by_side

RECORDS = 1_000_000
SPEC = """\
table: events
fields: {user_id: string, item_id: string, category: string, action: string, ts: time}
row_key: {separator: '|', parts: [ts, user_id]}
families: {d: {compression: SNAPPY}}
splits: {regions: 16}
workload: {sample: events.csv, time: ts}
queries:
"""
QUERIES = {
    "by user, by item": """\
  latest: {equals: [user_id], order: {ts: desc}, limit: 20, per_second: 2000}
  item_history: {equals: [item_id], range: ts, per_second: 50}
""",
    "by action, which is skewed, and three more": """\
  by_action: {equals: [action], range: ts, per_second: 2000}
  latest: {equals: [user_id], order: {ts: desc}, limit: 20, per_second: 200}
  in_category: {equals: [category, action], range: ts, per_second: 50}
  recent: {range: ts, per_second: 1}
""",
}


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        spec, best = Path(name, "events.yaml"), Path(name, "best.yaml")
        with Path(name, "events.csv").open("wb") as sample:
            subprocess.run([BUILD / "make_events", str(RECORDS)], stdout=sample, check=True)
        print_header("Queries", "advise", "simulate", "Ratio", "Peak memory of advise")
        for title, queries in QUERIES.items():
            spec.write_text(SPEC + queries)
            run([HBPLAN, "advise", spec, "-o", best, "--force"])
            advice, replay = side_by_side(
                [HBPLAN, "advise", spec], [HBPLAN, "simulate", best, "--format", "json"]
            )
            result = json.loads(replay.output)
            require(result["storage"]["rows"] == RECORDS, "the advised key loses records")
            require(result["skew"]["typical_window"] < 1.5, "the advised key is uneven")
            times = (f"{each.seconds:.2f} s" for each in (advice, replay))
            print_row(title, *times, f"{advice.seconds / replay.seconds:.2f}", f"{advice.peak_mb:.0f} MB")


if __name__ == "__main__":
    main()
