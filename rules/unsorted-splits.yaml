id: unsorted-splits
severity: warning
summary: Split keys in number order that is not byte order
reason: >
  HBase sorts split keys as bytes, without a message. A list that rises as numbers but not as text gives
  other regions than its author expected.
cure: Pad the numbers to one width, in the splits and in the row key.
failing: |
  table: t
  families: {d: {compression: SNAPPY}}
  splits: {keys: [a50000, a100000]}
passing: |
  table: t
  families: {d: {compression: SNAPPY}}
  splits: {keys: [a050000, a100000]}
near_misses:
  - {replace: a100000, passes: a99999}
