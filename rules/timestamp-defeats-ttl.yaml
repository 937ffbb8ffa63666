id: timestamp-defeats-ttl
severity: error
summary: A TTL on cells whose timestamps are not milliseconds
reason: >
  A cell expires when its timestamp, read as epoch milliseconds, is older than the TTL. Microseconds or a
  date's digits lie centuries ahead and never expire; seconds lie in 1970 and expire at once.
cure: Write epoch milliseconds, or let the server set the timestamp and keep your own time in a column.
failing: |
  table: t
  fields: {ts: time}
  families: {d: {compression: SNAPPY, ttl: 10min}}
  workload: {timestamp: {field: ts, unit: us}}
passing: |
  table: t
  fields: {ts: time}
  families: {d: {compression: SNAPPY, ttl: 10min}}
  workload: {timestamp: {field: ts, unit: ms}}
