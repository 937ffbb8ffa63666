id: many-versions
severity: warning
summary: Hundreds of versions and no TTL
thresholds:
  most: 100
when: {versions: {above: $most}, ttl: forever}
once_per_table: true
message: "`{family}` keeps {versions} versions of each column for ever"
reason: >
  All versions of a column lie in one row, which cannot be split, and which grows with every overwrite.
cure: Add a TTL, keep fewer versions, or put the time in the row key.
failing: |
  table: t
  families: {d: {compression: SNAPPY, versions: 100000}}
passing: |
  table: t
  families: {d: {compression: SNAPPY, versions: 100000, ttl: 30d}}
near_misses:
  - {replace: 100000, passes: 100, fails: 101}
