id: versions-never-read
severity: note
summary: Versions that no query reads
when: {versions: {above: 1}, versions_read: 1}
message: "`{family}` keeps {versions} versions, and every query reads only the newest"
reason: >
  Each overwrite stays on disk and in the cache until VERSIONS newer ones exist, and scans step over them
  all.
cure: Set VERSIONS to 1, or declare the query that reads history, with `versions`.
failing: |
  table: t
  fields: {id: {type: string, alphabet: uuid}, v: string}
  row_key: [id]
  families: {d: {compression: SNAPPY, versions: 5}}
  queries: {one: {equals: [id], per_second: 500}}
passing: |
  table: t
  fields: {id: {type: string, alphabet: uuid}, v: string}
  row_key: [id]
  families: {d: {compression: SNAPPY, versions: 1}}
  queries: {one: {equals: [id], per_second: 500}}
near_misses:
  - {replace: "per_second: 500", passes: "versions: 2"}
