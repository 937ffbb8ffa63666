id: unordered-part
severity: error
summary: A number or a date whose bytes do not sort as it does
reason: >
  Keys sort as unsigned bytes. A negative long then comes after every positive one, and a date that starts
  with its day sorts by day of the month. A scan between two values misses rows.
cure: Use an encoding that keeps the order.
failing: |
  table: t
  fields: {shop: {type: string, length: 4}, balance: {type: int, min: -1000}}
  row_key: [shop, {field: balance, encoding: int64}]
  queries: {between: {equals: [shop], range: balance}}
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  fields: {shop: {type: string, length: 4}, balance: {type: int, min: -1000}}
  row_key: [shop, {field: balance, encoding: ordered_int64}]
  queries: {between: {equals: [shop], range: balance}}
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: "-1000", passes: 0, fails: "-1"}
