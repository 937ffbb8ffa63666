id: hidden-puts
severity: error
summary: Puts that an earlier delete hides
reason: >
  A delete hides every cell up to its timestamp, also one that is written afterwards. A writer that sets its
  own timestamps, and deletes a row and then writes it again with the same one, loses the new cells.
cure: Give the put a later timestamp than the delete, let the server set both, or set NEW_VERSION_BEHAVIOR.
language: replay
failing: |
  table: t
  fields: {id: {type: int, min: 1000, max: 1999}, op: {type: string, values: [put, delete]}, day: time, state: string}
  row_key: [{hash: [id]}, id]
  families: {d: {columns: [state], compression: SNAPPY}}
  workload: {operation: op, writes: upsert, timestamp: {field: day, truncate: 1d}, generate: {records: 5000}}
passing: |
  table: t
  fields: {id: {type: int, min: 1000, max: 1999}, op: {type: string, values: [put, delete]}, day: time, state: string}
  row_key: [{hash: [id]}, id]
  families: {d: {columns: [state], compression: SNAPPY}}
  workload: {operation: op, writes: upsert, generate: {records: 5000}}
near_misses:
  - {replace: "compression: SNAPPY", passes: "compression: SNAPPY, new_version_behavior: true"}
