id: unreachable-regions
severity: error
summary: Splits that leave many regions with no possible key
reason: >
  Split keys divide all byte strings, and a row key uses only a few of them. Where the two do not match,
  regions stay empty for good and the rest take their load. It is only a warning where that gives no server
  twice its share.
cure: Let the planner cut the splits for this key.
failing: |
  table: t
  row_key: [{hash: [id], algorithm: md5}, id]
  families: {d: {compression: SNAPPY}}
  splits: {algorithm: UniformSplit, regions: 16}
passing: |
  table: t
  row_key: [{hash: [id], algorithm: md5}, id]
  families: {d: {compression: SNAPPY}}
  splits: {algorithm: HexStringSplit, regions: 16}
near_misses:
  - replace: "{algorithm: UniformSplit, regions: 16}"
    passes: "{keys: [2, 4, 6, 8, a, g, h, i]}"
    fails: "{keys: [2, 4, 6, 8, g, h, i, j]}"
