id: large-cell
severity: warning
summary: Values over 100 KB outside MOB
thresholds:
  size: 100KB
when: {largest_value: {above: $size}, largest_cell: {at_most: 10MB}, is_mob: false}
message: every compaction of `{family}` rewrites values of up to {largest_value}
reason: >
  The normal write path suits cells under 100 KB. MOB keeps larger ones in files of their own, which
  compactions and splits of the region leave alone.
cure: Set IS_MOB on the family (HBase 2 and later), or store the value elsewhere and keep a pointer.
failing: |
  table: t
  fields: {photo: {type: string, max_length: 2MB}}
  families: {d: {compression: SNAPPY, is_mob: false}}
passing: |
  table: t
  fields: {photo: {type: string, max_length: 2MB}}
  families: {d: {compression: SNAPPY, is_mob: true}}
near_misses:
  - {replace: 2MB, passes: 100KB, fails: 101KB}
