id: too-wide-fan-out
severity: error
summary: A read that visits more than 32 buckets
thresholds:
  most: 32
reason: >
  Each read then costs the cluster dozens of requests, most of which return nothing, and it fails whenever
  any one server does. Even writes are not worth that.
cure: Salt with fields that the reader knows, or use fewer buckets.
failing: |
  table: t
  row_key: {separator: _, parts: [{salt: [shop, visit], buckets: 64}, shop, visit]}
  queries: {of_shop: {equals: [shop]}}
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  row_key: {separator: _, parts: [{salt: [shop], buckets: 64}, shop, visit]}
  queries: {of_shop: {equals: [shop]}}
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: 64, passes: 32, fails: 33}
