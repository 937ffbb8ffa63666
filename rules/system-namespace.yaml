id: system-namespace
severity: warning
summary: A table in HBase's own namespace
when: {namespace: hbase}
unless: {name: [meta, namespace, acl, quota, rsgroup, labels, slowlog, replication]}
message: "`{table}` counts as a system table"
reason: >
  HBase treats every table in the namespace `hbase` as its own: requests for it take the priority
  handlers, and it is not replicated.
cure: Create a namespace for your tables.
failing: |
  table: hbase:orders
  families: {d: {compression: SNAPPY}}
passing: |
  table: shop:orders
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: "hbase:orders", passes: "hbase_:orders"}
  - {replace: "hbase:orders", passes: "hbase:acl"}
