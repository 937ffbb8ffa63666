id: tiny-regions
severity: warning
summary: Far more regions than the data will fill
thresholds:
  megabytes: 256
  per_server: 4  # Up to this many pass at any size.
reason: >
  Each region costs heap, flushes and time at every restart, and small ones add nothing once every server
  has a few.
cure: Use a few regions for each server; HBase splits them as they grow.
failing: |
  table: t
  families: {d: {compression: SNAPPY}}
  splits: {algorithm: HexStringSplit, regions: 512}
  workload: {rows: 1000000}
passing: |
  table: t
  families: {d: {compression: SNAPPY}}
  splits: {algorithm: HexStringSplit, regions: 16}
  workload: {rows: 1000000}
near_misses:
  - {replace: 512, passes: 64, fails: 65}
  - {replace: "rows: 1000000", passes: "rows: 1.35e8, row_bytes: 1KB", fails: "rows: 1.2e8, row_bytes: 1KB"}
