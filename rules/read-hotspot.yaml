id: read-hotspot
severity: error
summary: One server takes far more than its share of reads
thresholds:
  skew: 2  # The server skew from which it is an error,
  warning_skew: 1.5  # and a warning.
reason: >
  A region is served by one server, so its reads are limited by that server however large the cluster is.
  Under a million reads a day, or where queries have no `per_second`, it is only a warning.
cure: Spread the keys that are read most with a hash; if they are only a few rows, cache them in the client.
language: replay
failing: |
  table: t
  fields: {shop: {type: string, values: [main]}, id: {type: string, length: 16, alphabet: hex}}
  row_key: [{salt: [id], buckets: 8}, shop, id]
  families: {d: {compression: SNAPPY}}
  splits: {regions: 8}
  queries: {first_page: {equals: [shop], limit: 20}}
  workload: {generate: {records: 20000}}
passing: |
  table: t
  fields: {shop: {type: string, values: [main]}, id: {type: string, length: 16, alphabet: hex}}
  row_key: [{salt: [id], buckets: 8}, shop, id]
  families: {d: {compression: SNAPPY}}
  splits: {regions: 8}
  queries: {one: {equals: [shop, id]}}
  workload: {generate: {records: 20000}}
near_misses:
  - {replace: "limit: 20", passes: "order: id, limit: 20"}
