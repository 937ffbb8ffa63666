id: unused-rowcol-bloom
severity: warning
summary: A ROWCOL bloom filter that no query can use
when: {bloomfilter: ROWCOL, column_gets: 0}
message: the ROWCOL bloom filter of `{family}` helps none of the queries
proof: no query is a get that names its columns
reason: >
  ROWCOL holds an entry for each row and qualifier, so it is larger than ROW, and a get of a whole row
  cannot use it. It knows nothing of values, and does not help to find rows by one.
cure: Set BLOOMFILTER to ROW, or name the `columns` that the gets read.
failing: |
  table: t
  fields: {id: {type: string, alphabet: uuid}, v: string}
  row_key: [id]
  families: {d: {compression: SNAPPY, bloomfilter: ROWCOL}}
  queries: {one: {equals: [id], per_second: 500}}
passing: |
  table: t
  fields: {id: {type: string, alphabet: uuid}, v: string}
  row_key: [id]
  families: {d: {compression: SNAPPY, bloomfilter: ROWCOL}}
  queries: {one: {equals: [id], columns: [v], per_second: 500}}
