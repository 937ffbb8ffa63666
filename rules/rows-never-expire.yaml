id: rows-never-expire
severity: warning
summary: MIN_VERSIONS keeps every row past its TTL
when: {min_versions: {above: 0, below: $versions}, ttl: {above: 0, not: forever}}
message: no row of `{family}` ever expires, despite its TTL of {ttl}
proof: MIN_VERSIONS keeps the newest {min_versions} of each column at any age; only older versions go
reason: >
  With MIN_VERSIONS above 0 the TTL trims only old versions; every column of every row keeps its newest.
  HBase also stops dropping wholly expired files unread.
cure: Remove MIN_VERSIONS if whole rows should expire; otherwise size the table for keeping them all.
failing: |
  table: t
  families: {d: {ttl: 30d, versions: 5, min_versions: 1}}
passing: |
  table: t
  families: {d: {ttl: 30d, versions: 5}}
near_misses:
  - {replace: "min_versions: 1", passes: "min_versions: 0"}
  - {replace: "min_versions: 1", passes: "min_versions: 5", fails: "min_versions: 4"}
