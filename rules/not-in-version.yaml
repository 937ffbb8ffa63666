id: not-in-version
severity: error
refused: true
summary: An attribute that the target version does not have
reason: >
  MOB, in-memory compaction and SPLIT_ENABLED came with 2.x, and a few attributes have been removed since 1.x.
  A table that needs one cannot be created as described.
cure: Remove the attribute, or set `hbase` to the version that the cluster runs.
failing: |
  table: t
  hbase: "1.4"
  families:
    d: {is_mob: true}
passing: |
  table: t
  hbase: "2.6"
  families:
    d: {is_mob: true}
