id: unsplittable-region
severity: warning
summary: A region outgrows its size limit and cannot split
reason: >
  HBase splits only between rows, and a prefix restriction allows it only between prefixes. A region that
  is mostly one of either grows without bound, and each compaction of it takes longer.
cure: Move the qualifier, or a time bucket, into the row key.
language: replay
failing: |
  table: t
  fields: {site: {type: string, values: [a, b]}, ts: time, reading: float}
  row_key: [site]
  families: {d: {qualifier: ts, compression: SNAPPY}}
  splits: none
  workload: {time: ts, rows_per_day: 1e7, generate: {records: 20000}}
passing: |
  table: t
  fields: {site: {type: string, values: [a, b]}, ts: time, reading: float}
  row_key: [site, {field: ts, truncate: 1min}]
  families: {d: {qualifier: ts, compression: SNAPPY}}
  splits: none
  workload: {time: ts, rows_per_day: 1e7, generate: {records: 20000}}
near_misses:
  - {replace: 1e7, passes: 1e6, fails: 3e6}
