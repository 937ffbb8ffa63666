id: rising-key
severity: error
summary: A time or a rising id leads the key
uses_sample: true
reason: >
  Each new key sorts next to the last, so all writes go to one region, on one server, whatever the splits.
  Making the time descend only moves that region to the other end.
cure: Put a hash or a salt first.
failing: |
  table: t
  fields: {id: string, ts: time}
  row_key: [ts, id]
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  fields: {id: string, ts: time}
  row_key: [{hash: [id]}, id, ts]
  families: {d: {compression: SNAPPY}}
near_misses:
  - replace: "[ts, id]"
    passes: "[{field: ts, reverse: true}, id]"
    fails: "[{field: ts, descending: true}, id]"
  - {replace: "ts: time", passes: "ts: {type: time, increasing: false}"}
