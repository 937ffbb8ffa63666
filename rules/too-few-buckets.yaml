id: too-few-buckets
severity: error
summary: Far fewer places to write than servers
thresholds:
  skew: 2
reason: >
  Where a time follows the salt, each bucket is written only at its end. Splits add regions that hold old
  rows, and new servers take no writes.
cure: >
  Use at least as many buckets as the cluster will have servers. A new count moves most existing keys, so
  rewrite the table or have readers try both.
failing: |
  table: t
  fields: {gauge: string, ts: time}
  row_key: [{salt: [gauge], buckets: 4}, ts, gauge]
  cluster: {region_servers: 18}
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  fields: {gauge: string, ts: time}
  row_key: [{salt: [gauge], buckets: 36}, ts, gauge]
  cluster: {region_servers: 18}
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: "buckets: 4", passes: "buckets: 10", fails: "buckets: 9"}
