id: backfill-past-ttl
severity: warning
summary: Cells of the backfill that have expired when they are loaded
thresholds:
  share: 0.01
reason: >
  The TTL counts from a cell's timestamp, not from when the cell is written. A cell that is loaded with a
  timestamp older than the TTL is accepted without an error, is never returned, and is dropped by the next compaction.
cure: Leave the older rows out of the backfill, raise the TTL, or keep the time in a column and let HBase set the timestamp.
language: replay
failing: |
  table: t
  fields: {id: {type: string, length: 16, alphabet: hex}, ts: time, body: string}
  row_key: [id]
  families: {d: {compression: SNAPPY, ttl: 30d}}
  splits: {regions: 4}
  workload: {time: ts, timestamp: ts, rows_per_day: 1e5, backfill: {rows: 1e7}, generate: {records: 10000}}
passing: |
  table: t
  fields: {id: {type: string, length: 16, alphabet: hex}, ts: time, body: string}
  row_key: [id]
  families: {d: {compression: SNAPPY, ttl: 30d}}
  splits: {regions: 4}
  workload: {time: ts, timestamp: ts, rows_per_day: 1e5, backfill: {rows: 2e6}, generate: {records: 10000}}
near_misses:
  - {replace: 1e7, passes: 3e6, fails: 3.1e6}
