id: prefix-too-short
severity: warning
summary: A split prefix that ends within the salt
reason: Split points are cut to the prefix, and a region that holds a single prefix cannot split at all.
cure: Make the prefix long enough to take in the field that should stay together.
failing: |
  table: t
  fields: {user_id: {type: string, length: 8}}
  row_key: [{salt: [user_id], buckets: 8}, user_id]
  options:
    metadata:
      hbase.regionserver.region.split_restriction.type: KeyPrefix
      hbase.regionserver.region.split_restriction.prefix_length: 1
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  fields: {user_id: {type: string, length: 8}}
  row_key: [{salt: [user_id], buckets: 8}, user_id]
  options:
    metadata:
      hbase.regionserver.region.split_restriction.type: KeyPrefix
      hbase.regionserver.region.split_restriction.prefix_length: 9
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: "prefix_length: 1", passes: "prefix_length: 2"}
