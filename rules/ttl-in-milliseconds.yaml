id: ttl-in-milliseconds
severity: warning
summary: A TTL that looks like milliseconds
reason: >
  A family's TTL is in seconds, although a cell's is in milliseconds. 604800000 keeps data for 19 years,
  not a week.
cure: Divide it by 1000; if it is meant, write it with a unit.
failing: |
  table: t
  families: {d: {compression: SNAPPY, ttl: 604800000}}
passing: |
  table: t
  families: {d: {compression: SNAPPY, ttl: 7d}}
near_misses:
  - {replace: 604800000, passes: 7000d}
  - {replace: 604800000, passes: 31536000, fails: 86400000}
