id: ttl-removes-nothing
severity: error
summary: MIN_VERSIONS equal to VERSIONS defeats the TTL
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
