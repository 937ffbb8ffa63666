id: large-blocks
severity: warning
summary: Gets of small values from large blocks
thresholds:
  size: 128KB
when: {blocksize: {above: $size}, gets: {above: 0}}
unless: {largest_value: {above: 32KB}}
message: each get from `{family}` reads a whole block of {blocksize}
reason: >
  A block is read, decompressed and cached whole, however little of it a get wants. Large blocks suit
  scans and large values.
cure: Use the default BLOCKSIZE of 64 KB, or 16 KB where gets dominate.
failing: |
  table: t
  fields: {id: {type: string, alphabet: uuid}, v: string}
  row_key: [id]
  families: {d: {compression: SNAPPY, blocksize: 1MB}}
  queries: {one: {equals: [id], per_second: 500}}
passing: |
  table: t
  fields: {id: {type: string, alphabet: uuid}, v: string}
  row_key: [id]
  families: {d: {compression: SNAPPY, blocksize: 16KB}}
  queries: {one: {equals: [id], per_second: 500}}
near_misses:
  - {replace: 1MB, passes: 128KB, fails: 129KB}
  - replace: "v: string"
    passes: "v: {type: string, length: 33KB}"
    fails: "v: {type: string, length: 32KB}"
