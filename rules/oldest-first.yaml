id: oldest-first
severity: warning
summary: A query wants the newest rows, which the key puts last
reason: >
  Rows are stored in ascending order. A reverse scan can read them backwards, but it seeks again for every
  row and is much slower than a forward scan.
cure: Make the time descend in the key.
failing: |
  table: t
  fields: {id: string, ts: time}
  row_key: {separator: _, parts: [id, ts]}
  families: {d: {compression: SNAPPY}}
  queries:
    latest: {equals: [id], order: {ts: desc}, limit: 20}
passing: |
  table: t
  fields: {id: string, ts: time}
  row_key: {separator: _, parts: [id, {field: ts, descending: true}]}
  families: {d: {compression: SNAPPY}}
  queries:
    latest: {equals: [id], order: {ts: desc}, limit: 20}
near_misses:
  - {replace: "ts: desc", passes: "ts: asc"}
