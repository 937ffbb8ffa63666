id: block-cache-off
severity: warning
summary: Frequent reads of a family that is not cached
thresholds:
  per_second: 10
when: {blockcache: false, reads_per_second: {at_least: $per_second}}
message: all {reads_per_second} reads a second of `{family}` go to the file system
reason: >
  With BLOCKCACHE off, each read fetches and decompresses its data blocks again. That suits a family that
  is only scanned in bulk.
cure: Leave BLOCKCACHE on, and let bulk scans call `setCacheBlocks(false)`.
failing: |
  table: t
  fields: {id: {type: string, alphabet: uuid}, v: string}
  row_key: [id]
  families: {d: {compression: SNAPPY, blockcache: false}}
  queries: {one: {equals: [id], per_second: 500}}
passing: |
  table: t
  fields: {id: {type: string, alphabet: uuid}, v: string}
  row_key: [id]
  families: {d: {compression: SNAPPY, blockcache: true}}
  queries: {one: {equals: [id], per_second: 500}}
near_misses:
  - {replace: 500, passes: 9, fails: 10}
