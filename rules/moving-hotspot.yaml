id: moving-hotspot
severity: error
summary: One region at a time takes the writes
reason: >
  Totals can be even while, at any moment, one region does all the work. This is what a key does when its
  lead follows the clock, when a date follows a few values or buckets, or when records arrive sorted.
cure: Lead with a hash of an id, or with a salt.
language: replay
failing: |
  table: t
  fields: {id: {type: int, min: 1000, max: 9999}, ts: time}
  row_key: {separator: _, parts: [ts, id]}
  families: {d: {compression: SNAPPY}}
  splits: {regions: 4}
  workload: {time: ts}
passing: |
  table: t
  fields: {id: {type: int, min: 1000, max: 9999}, ts: time}
  row_key: {separator: _, parts: [{hash: [id]}, id, ts]}
  families: {d: {compression: SNAPPY}}
  splits: {regions: 4}
  workload: {time: ts}
near_misses:
  - {replace: "[ts, id]", passes: "[{field: ts, reverse: true}, id]"}
