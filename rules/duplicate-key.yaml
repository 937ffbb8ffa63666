id: duplicate-key
severity: error
summary: A key or a name that is given twice
always_on: true
reason: YAML readers keep one of the two, and differ in which.
cure: Remove one of them.
failing: |
  table: t
  families: {d: {ttl: 30d, TTL: 90d}}
passing: |
  table: t
  families: {d: {ttl: 30d}}
near_misses:
  - {replace: "30d, TTL: 90d}", passes: "30d}, D: {TTL: 90d}", fails: "30d}, d: {TTL: 90d}"}
