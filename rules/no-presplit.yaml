id: no-presplit
severity: warning
summary: A large table created as one region
thresholds:
  gigabytes: 10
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
