id: random-salt-on-upserts
severity: error
summary: A random salt on rows that are updated
reason: A second write of the same record draws another salt, so it makes a second row. Readers find both.
cure: Compute the salt from the fields of the key.
failing: |
  table: t
  row_key: [{salt: [], algorithm: random, buckets: 8}, id]
  workload: {writes: upsert}
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  row_key: [{salt: [id], buckets: 8}, id]
  workload: {writes: upsert}
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: upsert, passes: insert}
