id: uneven-splits
severity: error
summary: Splits that give one server far more than its share
thresholds:
  skew: 2  # The server skew from which it is an error,
  warning_skew: 1.5  # and a warning. Both hold for unreachable regions too.
reason: >
  The key's parts show how likely each prefix is. Splits at 1000 to 4000, say, give reversed ids shares of
  10, 10, 10, 10 and 60 per cent.
cure: Let the planner cut the splits for this key.
failing: |
  table: t
  fields: {id: int}
  row_key: [{field: id, reverse: true}]
  families: {d: {compression: SNAPPY}}
  splits: {keys: [1000, 2000, 3000, 4000]}
passing: |
  table: t
  fields: {id: int}
  row_key: [{field: id, reverse: true}]
  families: {d: {compression: SNAPPY}}
  splits: {keys: [2, 4, 6, 8]}
near_misses:
  - {replace: "[1000, 2000, 3000, 4000]", passes: "[2, 4, 6, 71]", fails: "[2, 4, 6, 69]"}
