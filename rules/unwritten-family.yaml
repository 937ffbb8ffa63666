id: unwritten-family
severity: warning
summary: A family that no record writes to
reason: >
  Every family is a store in every region, and a read of a whole row looks into each. If records are meant to
  fill it, the report leaves those bytes out.
cure: Remove the family, or list the fields that it stores under `columns`.
language: replay
failing: |
  table: t
  fields: {id: {type: string, alphabet: uuid}, name: string, note: string}
  row_key: [id]
  families: {a: {compression: SNAPPY}, b: {compression: SNAPPY}}
  workload: {generate: {records: 5000}}
passing: |
  table: t
  fields: {id: {type: string, alphabet: uuid}, name: string, note: string}
  row_key: [id]
  families: {a: {compression: SNAPPY}, b: {columns: [note], compression: SNAPPY}}
  workload: {generate: {records: 5000}}
