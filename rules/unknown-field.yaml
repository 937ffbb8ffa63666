id: unknown-field
severity: error
summary: A field that is not declared
always_on: true
reason: Key parts, columns and queries name the fields under `fields`, in the same letter case.
cure: Correct the name, or declare the field.
failing: |
  table: t
  fields: {user_id: string}
  row_key: [userid]
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  fields: {user_id: string}
  row_key: [user_id]
  families: {d: {compression: SNAPPY}}
