id: versions-not-kept
severity: error
summary: A query asks for more versions than are kept
when: {versions_read: {above: $versions}}
message: this query asks for {versions_read} versions, and `{family}` keeps {versions}
reason: >
  A read returns at most VERSIONS versions of a column, whatever it asks for, and compaction deletes the
  rest.
cure: Raise VERSIONS, or put the time in the row key.
failing: |
  table: t
  fields: {id: {type: string, alphabet: uuid}, v: string}
  row_key: [id]
  families: {d: {compression: SNAPPY, versions: 1}}
  queries: {history: {equals: [id], versions: 5}}
passing: |
  table: t
  fields: {id: {type: string, alphabet: uuid}, v: string}
  row_key: [id]
  families: {d: {compression: SNAPPY, versions: 5}}
  queries: {history: {equals: [id], versions: 5}}
near_misses:
  - {replace: "versions: 1", passes: "versions: 5", fails: "versions: 4"}
