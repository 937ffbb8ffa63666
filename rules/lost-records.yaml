id: lost-records
severity: error
summary: Records that overwrite each other
reason: >
  A put to a key that exists replaces its cells, and nothing fails: the loader counts every write, and the
  table holds fewer rows. A record that VERSIONS keeps as an older version is not lost.
cure: >
  Add a field that makes the key unique; if the latest value is all that is wanted, write `writes: upsert`
  under `workload`.
language: replay
failing: |
  table: t
  fields: {id: {type: int, min: 1000, max: 9999}, ts: time}
  row_key: {separator: _, parts: [{hash: [id]}, id]}
  families: {d: {compression: SNAPPY}}
  splits: {regions: 4}
  workload: {time: ts}
passing: |
  table: t
  fields: {id: {type: int, min: 1000, max: 9999}, ts: time}
  row_key: {separator: _, parts: [{hash: [id]}, id]}
  families: {d: {compression: SNAPPY}}
  splits: {regions: 4}
  workload: {time: ts, writes: upsert}
near_misses:
  - {replace: "[{hash: [id]}, id]", passes: "[{hash: [id]}, id, ts]"}
