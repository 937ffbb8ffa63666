id: wasteful-read
severity: warning
summary: A query reads many rows for each that it returns
thresholds:
  rows_per_row: 100
reason: >
  The key narrows the scan only part of the way. The server reads the rest of the range and filters it, or
  the client sorts it, on every request.
cure: Put the fields that the query gives, and then the one that it orders by, at the front of the key.
language: replay
failing: |
  table: t
  fields: {shop: {type: string, distinct: 20}, item: string, ts: time}
  row_key: {separator: _, parts: [shop, ts, item]}
  families: {d: {compression: SNAPPY}}
  splits: none
  queries: {sales: {equals: [shop, item]}}
  workload: {time: ts, generate: {records: 20000}}
passing: |
  table: t
  fields: {shop: {type: string, distinct: 20}, item: string, ts: time}
  row_key: {separator: _, parts: [shop, item, ts]}
  families: {d: {compression: SNAPPY}}
  splits: none
  queries: {sales: {equals: [shop, item]}}
  workload: {time: ts, generate: {records: 20000}}
near_misses:
  - replace: "item: string"
    passes: "item: {type: string, distinct: 80}"
    fails: "item: {type: string, distinct: 130}"
