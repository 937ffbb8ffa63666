id: single-replica
severity: warning
summary: Store files with one copy
when: {dfs_replication: 1}
once_per_table: true
message: one failed disk loses data of `{family}`
reason: >
  DFS_REPLICATION is the number of copies that the file system keeps of each store file. It is not
  replication to another cluster, which REPLICATION_SCOPE turns on.
cure: Leave DFS_REPLICATION out.
failing: |
  table: t
  families: {d: {compression: SNAPPY, dfs_replication: 1}}
passing: |
  table: t
  families: {d: {compression: SNAPPY, replication_scope: 1}}
near_misses:
  - {replace: "dfs_replication: 1", passes: "dfs_replication: 2"}
