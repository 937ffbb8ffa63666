id: prefix-overlap
severity: error
summary: A scan that also matches a neighbour's rows
reason: >
  A scan by prefix returns every key that starts with it. Unless something marks where the value ends, the
  rows of user 1 come mixed with those of users 10 and 123.
cure: End the part with a byte that it cannot hold, or give it a fixed width.
failing: |
  table: t
  fields: {user_id: int, ts: time}
  row_key: [user_id, ts]
  queries: {of_user: {equals: [user_id]}}
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  fields: {user_id: int, ts: time}
  row_key: {separator: _, parts: [user_id, ts]}
  queries: {of_user: {equals: [user_id]}}
  families: {d: {compression: SNAPPY}}
near_misses:
  - replace: "user_id: int"
    passes: "user_id: {type: int, min: 1000, max: 9999}"
    fails: "user_id: {type: int, min: 999, max: 9999}"
