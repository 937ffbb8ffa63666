id: long-row-key
severity: warning
summary: A row key of more than tens of bytes
thresholds:
  bytes: 100
reason: >
  HBase stores the whole row key in every cell: in the memstore, the WAL, the block cache and each HFile.
  A long key soon outweighs the values.
cure: >
  Put a hash of the long field in the key and the field in a column, or use binary numbers; FAST_DIFF
  encoding shrinks what must stay.
failing: |
  table: t
  fields: {url: {type: string, max_length: 500}, title: string}
  row_key: [url]
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  fields: {url: {type: string, max_length: 500}, title: string}
  row_key: [{hash: [url], algorithm: md5, length: 32}]
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: "max_length: 500", passes: "length: 100", fails: "length: 101"}
