id: encoding-slows-gets
severity: note
summary: A delta encoding under a high rate of gets
thresholds:
  per_second: 10000
when: {data_block_encoding: [PREFIX, DIFF, FAST_DIFF], gets_per_second: {at_least: $per_second}}
message: with {data_block_encoding}, each of {gets_per_second} gets a second decodes its block from the start
reason: >
  A delta encoding stores each key as a change to the one before, so a seek decodes half a block on
  average. ROW_INDEX_V1 adds row offsets and seeks by bisection, at a cost in cache space.
cure: Measure ROW_INDEX_V1, or a smaller BLOCKSIZE, against it.
failing: |
  table: t
  fields: {id: {type: string, alphabet: uuid}, v: string}
  row_key: [id]
  families: {d: {compression: SNAPPY, data_block_encoding: FAST_DIFF}}
  queries: {one: {equals: [id], per_second: 50000}}
passing: |
  table: t
  fields: {id: {type: string, alphabet: uuid}, v: string}
  row_key: [id]
  families: {d: {compression: SNAPPY, data_block_encoding: ROW_INDEX_V1}}
  queries: {one: {equals: [id], per_second: 50000}}
near_misses:
  - {replace: 50000, passes: 9999, fails: 10000}
