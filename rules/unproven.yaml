id: unproven
severity: warning
summary: The spread of writes, or lost records, could not be checked
reason: >
  PASS promises that no server is overloaded and no record is lost. Where the sample is missing, too small
  or mostly skipped, or the records were not stored, the verdict is UNPROVEN instead. Turning this rule off
  hides the finding and leaves the verdict.
cure: Give a sample, or a larger one.
language: replay
failing: |
  table: t
  fields: {id: string, ts: time}
  row_key: {separator: _, parts: [{hash: [id]}, id, ts]}
  families: {d: {compression: SNAPPY}}
  splits: {regions: 40}
  workload: {time: ts, generate: {records: 500}}
  cluster: {region_servers: 20}
passing: |
  table: t
  fields: {id: string, ts: time}
  row_key: {separator: _, parts: [{hash: [id]}, id, ts]}
  families: {d: {compression: SNAPPY}}
  splits: {regions: 40}
  workload: {time: ts, generate: {records: 5000}}
  cluster: {region_servers: 20}
near_misses:
  - {replace: "records: 500", passes: "records: 2000", fails: "records: 1500"}
