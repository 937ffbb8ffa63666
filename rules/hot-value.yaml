id: hot-value
severity: error
summary: One value takes more writes than a server should
reason: >
  All rows of one value share a hash and sit together, so neither a better hash nor more regions can
  spread them. A burst, such as a sale, counts for as long as it lasts.
cure: Hash or salt a second field together with it; reads of one value then visit every bucket.
language: replay
failing: |
  table: t
  fields: {site: {type: string, values: [a, b]}, ts: time}
  row_key: {separator: _, parts: [{hash: [site]}, site, ts]}
  families: {d: {compression: SNAPPY}}
  splits: {regions: 8}
  workload: {time: ts}
passing: |
  table: t
  fields: {site: {type: string, values: [a, b]}, ts: time}
  row_key: {separator: _, parts: [{salt: [site, ts], buckets: 8}, site, ts]}
  families: {d: {compression: SNAPPY}}
  splits: {regions: 8}
  workload: {time: ts}
near_misses:
  - {replace: "values: [a, b]", passes: "distinct: 1000", fails: "distinct: 20"}
