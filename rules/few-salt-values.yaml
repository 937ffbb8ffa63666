id: few-salt-values
severity: warning
summary: A salt or a hash of too few values
thresholds:
  values_each: 10
reason: A hash evens things out only over many values. With few, some buckets get several and others none.
cure: Hash a field with far more values, or add one to the hash.
failing: |
  table: t
  fields: {metric: {type: string, distinct: 5}, host: string}
  row_key: {separator: _, parts: [{salt: [metric], buckets: 8}, metric, host]}
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  fields: {metric: {type: string, distinct: 5}, host: string}
  row_key: {separator: _, parts: [{salt: [metric, host], buckets: 8}, metric, host]}
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: "distinct: 5", passes: "distinct: 80", fails: "distinct: 79"}
