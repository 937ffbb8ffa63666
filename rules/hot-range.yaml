id: hot-range
severity: error
summary: One range of keys takes too many writes
thresholds:
  skew: 1.5  # The busiest region over the mean; also for hot values and moving hotspots.
reason: In the replay one region stayed far busier than the mean. Its server limits the whole table.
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
