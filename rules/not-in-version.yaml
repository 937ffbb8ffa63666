id: not-in-version
severity: error
refused: true
summary: An attribute that the target version does not have
reason: >
  MOB came with 2.0, SPLIT_ENABLED with 2.2 and erasure coding with 2.6, and a few attributes have been removed.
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
near_misses:
  - {replace: "\"1.4\"", passes: "\"2.0\"", fails: "\"1.7\""}
