id: ttl-removes-nothing
severity: error
summary: MIN_VERSIONS equal to VERSIONS defeats the TTL
when: {min_versions: {above: 0, is: $versions}, ttl: {above: 0, not: forever}}
message: the TTL of {ttl} in `{family}` never deletes anything
label: equal to VERSIONS
proof: MIN_VERSIONS keeps the newest {min_versions} of each column at any age, and VERSIONS stores no more than that
reason: >
  The newest MIN_VERSIONS versions of each column are kept at any age. When that is all the versions there
  can be, nothing is left for the TTL to delete, and the table grows for ever.
cure: Remove MIN_VERSIONS so that rows expire, or remove the TTL if they are meant to stay.
failing: |
  table: t
  families: {d: {ttl: 30d, min_versions: 1}}
passing: |
  table: t
  families: {d: {ttl: 30d}}
near_misses:
  - {replace: "min_versions: 1", passes: "min_versions: 1, versions: 2"}
