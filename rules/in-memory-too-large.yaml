id: in-memory-too-large
severity: warning
summary: IN_MEMORY on more data than a cache holds
thresholds:
  size: 100GB
when: {in_memory: true, families: 1, size: {above: $size}}
message: about {size} will not stay in memory
reason: >
  IN_MEMORY pins nothing. It gives blocks the highest priority in the cache, in a share of a quarter that
  hbase:meta also relies on.
cure: Keep IN_MEMORY for small, hot families.
failing: |
  table: t
  families: {d: {compression: SNAPPY, in_memory: true}}
  workload: {rows: 1e10, row_bytes: 200}
passing: |
  table: t
  families: {d: {compression: SNAPPY, in_memory: true}}
  workload: {rows: 1e6, row_bytes: 200}
near_misses:
  - {replace: 1e10, passes: 4e8, fails: 4.5e8}
