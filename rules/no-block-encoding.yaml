id: no-block-encoding
severity: note
summary: A long key repeated over many columns with no encoding
thresholds:
  columns: 10
  size: 48
when: {data_block_encoding: NONE, columns: {at_least: $columns}, key_size: {at_least: $size}}
message: the block cache holds a key of {key_size} for each of the {columns} columns of `{family}`
reason: >
  Compression shrinks blocks on disk only. An encoding drops the repeated row key in the cache too, so
  more rows fit there.
cure: Set DATA_BLOCK_ENCODING to FAST_DIFF.
failing: |
  table: t
  fields: {id: {type: string, alphabet: hex, length: 48}, a: int, b: int, c: int, d: int, e: int,
           f: int, g: int, h: int, i: int, j: int}
  row_key: [id]
  families: {d: {compression: SNAPPY, data_block_encoding: NONE}}
passing: |
  table: t
  fields: {id: {type: string, alphabet: hex, length: 48}, a: int, b: int, c: int, d: int, e: int,
           f: int, g: int, h: int, i: int, j: int}
  row_key: [id]
  families: {d: {compression: SNAPPY, data_block_encoding: FAST_DIFF}}
near_misses:
  - {replace: "length: 48", passes: "length: 47"}
  - {replace: "i: int, j: int", passes: "i: int"}
