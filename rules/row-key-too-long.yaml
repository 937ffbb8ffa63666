id: row-key-too-long
severity: error
summary: A row key that can pass 32,767 bytes
reason: >
  The limit is 32,767 bytes, not the 64 KB that is often quoted. The client refuses a longer key when it
  is written.
cure: Put a hash of the long field in the key, and the field itself in a column.
failing: |
  table: t
  fields: {url: {type: string, max_length: 40000}, title: string}
  row_key: [url]
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  fields: {url: {type: string, max_length: 40000}, title: string}
  row_key: [{hash: [url], algorithm: md5, length: 32}]
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: 40000, passes: 32767, fails: 32768}
