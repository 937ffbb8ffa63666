id: large-row
severity: error
summary: A row too large to read whole
thresholds:
  megabytes: 100
reason: >
  A row is read whole unless the reader pages through it, and it can never be split across regions. One that
  is only expected to grow this large at the declared volume is a warning, until it passes the 1 GiB at which
  a get fails.
cure: Move the qualifier, or a chunk number, into the row key.
language: replay
failing: |
  table: t
  fields: {trace: {type: string, values: [batch]}, span: {type: int, increasing: true}, log: {type: string, length: 100KB}}
  row_key: [trace]
  families: {d: {qualifier: span, compression: SNAPPY}}
  splits: none
  workload: {generate: {records: 1100}}
passing: |
  table: t
  fields: {trace: {type: string, values: [batch]}, span: {type: int, increasing: true}, log: {type: string, length: 100KB}}
  row_key: [trace, span]
  families: {d: {qualifier: span, compression: SNAPPY}}
  splits: none
  workload: {generate: {records: 1100}}
near_misses:
  - {replace: "records: 1100", passes: "records: 1000"}
