id: default-namespace
severity: note
summary: A table with no namespace
enabled: false
when: {namespace: default}
message: "`{table}` has no namespace"
reason: >
  Permissions, quotas and server groups are given by namespace, and a table cannot be moved to another
  without a snapshot.
cure: Name the table `namespace:table`.
failing: |
  table: orders
  families: {d: {compression: SNAPPY}}
passing: |
  table: shop:orders
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: orders, passes: "defaults:orders", fails: "default:orders"}
