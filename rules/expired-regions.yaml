id: expired-regions
severity: note
summary: The TTL leaves most regions empty for good
thresholds:
  share: 0.4
reason: >
  Where keys rise with time, a region takes no write after it has split. Its cells expire, but HBase keeps
  the region open, so empty regions pile up.
cure: Set NORMALIZATION_ENABLED to have them merged, or put a field that recurs, such as an id, before the time.
language: replay
failing: |
  table: t
  fields: {device: {type: string, distinct: 5000}, ts: time, body: {type: string, length: 200}}
  row_key: [{salt: [device], buckets: 4}, ts, device]
  families: {d: {ttl: 7d, compression: SNAPPY}}
  splits: {regions: 4}
  workload: {time: ts, rows_per_day: 5e7, generate: {records: 20000}}
passing: |
  table: t
  fields: {device: {type: string, distinct: 5000}, ts: time, body: {type: string, length: 200}}
  row_key: [{hash: [device]}, device, ts]
  families: {d: {ttl: 7d, compression: SNAPPY}}
  splits: {regions: 4}
  workload: {time: ts, rows_per_day: 5e7, generate: {records: 20000}}
near_misses:
  - {replace: "ttl: 7d", passes: "ttl: 120d", fails: "ttl: 60d"}
