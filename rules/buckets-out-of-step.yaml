id: buckets-out-of-step
severity: warning
summary: Buckets that do not divide among the servers
thresholds:
  skew: 1.5
reason: >
  Where a time follows the salt, each bucket has one live region. With 20 of them on 18 servers, two
  servers take twice the writes of the others.
cure: Use a multiple of the number of servers as the number of buckets.
failing: |
  table: t
  fields: {gauge: string, ts: time}
  row_key: [{salt: [gauge], buckets: 20}, ts, gauge]
  cluster: {region_servers: 18}
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  fields: {gauge: string, ts: time}
  row_key: [{salt: [gauge], buckets: 18}, ts, gauge]
  cluster: {region_servers: 18}
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: "buckets: 20", passes: "buckets: 25", fails: "buckets: 23"}
