id: wide-fan-out
severity: warning
summary: A read that visits more than 16 buckets
thresholds:
  most: 16
reason: >
  A reader that cannot compute the salt has to ask every bucket and merge the answers. The slowest server
  sets the pace.
cure: Salt with fields that the reader knows, or use fewer buckets.
failing: |
  table: t
  row_key: {separator: _, parts: [{salt: [shop, visit], buckets: 32}, shop, visit]}
  queries: {of_shop: {equals: [shop]}}
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  row_key: {separator: _, parts: [{salt: [shop], buckets: 32}, shop, visit]}
  queries: {of_shop: {equals: [shop]}}
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: 32, passes: 16, fails: 17}
