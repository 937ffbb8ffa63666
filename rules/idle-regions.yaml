id: idle-regions
severity: warning
summary: Regions that get few or no writes
thresholds:
  share_of_mean: 0.15
reason: They cost heap and a place on a server, and leave the work to the others.
cure: Let the planner cut the splits, or use fewer.
language: replay
failing: |
  table: t
  fields: {id: {type: int, min: 100, max: 899}, ts: time}
  row_key: {separator: _, parts: [id, ts]}
  families: {d: {compression: SNAPPY}}
  splits: {keys: [2, 3, 4, 5, 6, 7, 8, 9]}
  workload: {time: ts}
passing: |
  table: t
  fields: {id: {type: int, min: 100, max: 899}, ts: time}
  row_key: {separator: _, parts: [id, ts]}
  families: {d: {compression: SNAPPY}}
  splits: {keys: [2, 3, 4, 5, 6, 7, 8]}
  workload: {time: ts}
near_misses:
  - {replace: "max: 899", passes: "max: 919", fails: "max: 909"}
