id: hash-collision
severity: error
summary: A short hash in place of the id
reason: >
  A hash spreads rows, and does not tell them apart. Two values are likely to share a 16-bit hash among
  300, and a 32-bit hash among 77,000.
cure: Put the field itself after its hash.
failing: |
  table: t
  row_key: [{hash: [user_id], length: 4}]
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  row_key: [{hash: [user_id], length: 4}, user_id]
  families: {d: {compression: SNAPPY}}
near_misses:
  - replace: "table: t"
    passes: "table: t\nfields: {user_id: {type: string, distinct: 80}}"
    fails: "table: t\nfields: {user_id: {type: string, distinct: 81}}"
