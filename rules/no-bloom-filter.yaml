id: no-bloom-filter
severity: warning
summary: Gets on a family with no bloom filter
when: {bloomfilter: NONE, gets: {above: 0}}
message: a get has to look into every store file of `{family}`
reason: >
  A bloom filter lets a get skip the files that do not hold its row, for about ten bits a row. ROW is the
  default, and only a family that is never read by get gains from turning it off.
cure: Set BLOOMFILTER to ROW, or leave it out.
failing: |
  table: t
  fields: {id: {type: string, alphabet: uuid}, v: string}
  row_key: [id]
  families: {d: {compression: SNAPPY, bloomfilter: NONE}}
  queries: {one: {equals: [id], per_second: 500}}
passing: |
  table: t
  fields: {id: {type: string, alphabet: uuid}, v: string}
  row_key: [id]
  families: {d: {compression: SNAPPY, bloomfilter: ROW}}
  queries: {one: {equals: [id], per_second: 500}}
near_misses:
  - {replace: "equals: [id]", passes: "range: id"}
