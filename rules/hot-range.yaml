id: hot-range
severity: error
summary: One range of keys takes too many writes
thresholds:  # These three hold for hot values and moving hotspots too.
  skew: 2  # The server skew from which it is an error,
  warning_skew: 1.5  # and a warning.
  writes_per_day: 1000000  # In a table declared to take fewer, any hotspot is only a warning.
reason: >
  The splits leave so many of the writes in a few regions that one server does far more than its share,
  and limits the whole table.
cure: Cut the splits from the sample.
language: replay
failing: |
  table: t
  fields: {id: {type: int, min: 1000, max: 9999}, ts: time}
  row_key: {separator: _, parts: [id, ts]}
  families: {d: {compression: SNAPPY}}
  splits: {keys: [2, 3, 4]}
  workload: {time: ts}
passing: |
  table: t
  fields: {id: {type: int, min: 1000, max: 9999}, ts: time}
  row_key: {separator: _, parts: [id, ts]}
  families: {d: {compression: SNAPPY}}
  splits: {regions: 4}
  workload: {time: ts}
near_misses:
  - {replace: "[2, 3, 4]", passes: "[3, 5, 7]", fails: "[3, 5, 6]"}
