id: bulk-load-too-few-regions
severity: warning
summary: A backfill far larger than the regions that it is loaded into
thresholds:
  times_max_filesize: 5  # Before compression.
reason: >
  A bulk load runs one reducer for each region that exists, and no region splits while its files are being
  made. One reducer runs for hours, and leaves a region far past its size.
cure: >
  Have the splits planned from a sample, at equal shares of bytes, and deliver them with `hbplan splits
  -o`.
failing: |
  table: t
  splits: {keys: ["2", "4", "6", "8"]}
  workload: {row_bytes: 1KB, backfill: {rows: 3e9}}
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  splits: {algorithm: DecimalStringSplit, regions: 400}
  workload: {row_bytes: 1KB, backfill: {rows: 3e9}}
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: 3e9, passes: 2.4e8, fails: 2.6e8}
