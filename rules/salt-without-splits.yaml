id: salt-without-splits
severity: error
summary: A salted key in a table of one region
reason: >
  A salt only changes how rows sort. Until the table is split between the buckets, one server takes all
  the writes, and reads pay for the salt all the same.
cure: Split the table at the start of each bucket.
failing: |
  table: t
  row_key: [{salt: [id], buckets: 6}, id]
  families: {d: {compression: SNAPPY}}
  splits: none
passing: |
  table: t
  row_key: [{salt: [id], buckets: 6}, id]
  families: {d: {compression: SNAPPY}}
  splits: {regions: 6}
near_misses:
  - {replace: none, passes: "{keys: ['3']}"}
