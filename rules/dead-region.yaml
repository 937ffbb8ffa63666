id: dead-region
severity: warning
summary: A few regions that no key can reach
reason: >
  Sixteen split keys from 0 to f make seventeen regions, and no hex key sorts before 0. An empty region
  does little harm, but it is not what was meant.
cure: Remove the split keys that no row falls between.
failing: |
  table: t
  row_key: [{hash: [id], algorithm: md5}, id]
  families: {d: {compression: SNAPPY}}
  splits: {keys: [0, 4, 8, c]}
passing: |
  table: t
  row_key: [{hash: [id], algorithm: md5}, id]
  families: {d: {compression: SNAPPY}}
  splits: {keys: [4, 8, c]}
near_misses:
  - {replace: "[0, 4", passes: "['0001', 4", fails: "['0000', 4"}
