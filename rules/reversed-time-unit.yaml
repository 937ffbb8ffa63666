id: reversed-time-unit
severity: error
summary: A descending number whose subtraction goes negative
reason: >
  9999999999999 minus the time puts the newest first only for milliseconds or seconds. For microseconds,
  or digits such as 20230815143000, the result is negative, and negative text sorts oldest first.
cure: >
  Subtract epoch milliseconds, or use `encoding: int64`, or give a larger `from` (changes key bytes).
failing: |
  table: t
  fields: {id: string, ts: time}
  row_key: [id, {field: ts, unit: us, descending: true}]
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  fields: {id: string, ts: time}
  row_key: [id, {field: ts, descending: true}]
  families: {d: {compression: SNAPPY}}
near_misses:
  - replace: "descending: true"
    passes: "descending: true, from: 9999999999999999"
    fails: "descending: true, from: 999999999999999"
