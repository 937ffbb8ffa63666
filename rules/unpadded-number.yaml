id: unpadded-number
severity: error
summary: A number of varying width where order matters
reason: >
  Keys sort as bytes, so 100 comes before 20. Scans over a range return the wrong rows, and splits at
  round numbers give uneven regions.
cure: Pad the number to a fixed width, or store it as int64.
failing: |
  table: t
  fields: {shop: string, number: int}
  row_key: {separator: _, parts: [shop, number]}
  families: {d: {compression: SNAPPY}}
  queries:
    between: {equals: [shop], range: number}
passing: |
  table: t
  fields: {shop: string, number: int}
  row_key: {separator: _, parts: [shop, {field: number, pad: 10}]}
  families: {d: {compression: SNAPPY}}
  queries:
    between: {equals: [shop], range: number}
near_misses:
  - replace: "number: int"
    passes: "number: {type: int, min: 10, max: 99}"
    fails: "number: {type: int, min: 9, max: 99}"
