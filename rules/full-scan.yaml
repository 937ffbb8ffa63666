id: full-scan
severity: warning
summary: A query that the key cannot narrow
thresholds:
  per_second: 0.001  # A rarer query passes,
  size: 10MB  # and so does a table known to stay smaller.
reason: >
  HBase finds rows by the start of their key and by nothing else. A filter or a bloom filter does not help
  to find a value: every row is still read.
cure: >
  Lead the key with the fields that the query gives, or write a second table keyed for it; the two writes
  are not atomic, so they can diverge.
failing: |
  table: t
  fields: {user_id: string, item_id: string}
  row_key: {separator: _, parts: [user_id, item_id]}
  queries: {buyers: {equals: [item_id], per_second: 50}}
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  fields: {user_id: string, item_id: string}
  row_key: {separator: _, parts: [item_id, user_id]}
  queries: {buyers: {equals: [item_id], per_second: 50}}
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: 50, passes: 0.0009, fails: 0.001}
  - replace: "table: t"
    passes: "table: t\nworkload: {rows: 9000, row_bytes: 1KB}"
    fails: "table: t\nworkload: {rows: 11000, row_bytes: 1KB}"
