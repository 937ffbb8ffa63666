id: key-part-too-narrow
severity: error
summary: A value wider than its place in the key
reason: >
  Epoch milliseconds take 13 digits or 8 bytes. A writer with less room fails, cuts the value, or writes a
  longer key that sorts out of turn.
cure: Raise `pad`, with room for growth (changes key bytes).
failing: |
  table: t
  fields: {id: string, ts: time}
  row_key: [id, {field: ts, encoding: int32}]
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  fields: {id: string, ts: time}
  row_key: [id, {field: ts, encoding: int64}]
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: "encoding: int32", passes: "unit: s, encoding: int32"}
  - {replace: "encoding: int32", passes: "pad: 13", fails: "pad: 12"}
