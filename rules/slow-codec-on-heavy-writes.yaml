id: slow-codec-on-heavy-writes
severity: warning
summary: GZ or BZIP2 on a write-heavy table
thresholds:
  rows_per_day: 1000000
when: {compression: [GZ, BZIP2], rows_per_day: {at_least: $rows_per_day}}
message: "{compression} slows every flush and compaction of a table that takes {rows_per_day} rows a day"
reason: >
  Every flush and compaction compresses the data again. With a slow codec they fall behind, store files
  pile up, and writes are blocked.
cure: Use SNAPPY or LZ4, or ZSTD where the cluster has it.
failing: |
  table: t
  families: {d: {compression: GZ}}
  workload: {rows_per_day: 50000000}
passing: |
  table: t
  families: {d: {compression: SNAPPY}}
  workload: {rows_per_day: 50000000}
near_misses:
  - {replace: 50000000, passes: 999999, fails: 1000000}
