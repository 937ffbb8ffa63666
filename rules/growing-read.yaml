id: growing-read
severity: warning
summary: A read that grows with the table's history
uses_sample: true
thresholds:
  rows: 100000  # That one call reads at the declared volume; a table with fewer passes.
reason: >
  A scan that its time range does not narrow, or that has no range or limit, reads every row that its values
  ever had. It is quick in a test and slower every month.
cure: Give the query a `range` on the time, or a `limit`.
failing: |
  table: t
  fields: {metric: string, host: string, ts: time}
  row_key: {separator: _, parts: [{hash: [metric]}, metric, host, ts]}
  families: {d: {compression: SNAPPY}}
  queries: {graph: {equals: [metric], range: ts}}
passing: |
  table: t
  fields: {metric: string, host: string, ts: time}
  row_key: {separator: _, parts: [{hash: [metric]}, metric, ts, host]}
  families: {d: {compression: SNAPPY}}
  queries: {graph: {equals: [metric], range: ts}}
near_misses:
  - replace: "table: t"
    passes: "table: t\nworkload: {rows: 99999}"
    fails: "table: t\nworkload: {rows: 100000}"
