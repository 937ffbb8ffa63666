id: no-presplit
severity: warning
summary: A large or busy table created with too few regions
thresholds:
  gigabytes: 10
  writes_per_day: 1000000  # For each region, where at most half of the servers have one.
reason: Until it has split many times, one server takes all the writes, and each split rewrites the data.
cure: Remove `splits` to let the planner choose, or give a count.
failing: |
  table: t
  families: {d: {compression: SNAPPY}}
  workload: {rows: 1000000000}
  splits: none
passing: |
  table: t
  families: {d: {compression: SNAPPY}}
  workload: {rows: 1000000000}
  splits: {algorithm: HexStringSplit, regions: 16}
near_misses:
  - {replace: "rows: 1000000000", passes: "rows: 9e6, row_bytes: 1KB", fails: "rows: 1.1e7, row_bytes: 1KB"}
  - replace: "rows: 1000000000"
    passes: "rows: 1e6, rows_per_day: 999999"
    fails: "rows: 1e6, rows_per_day: 1000000"
