id: deprecated-split-policy
severity: note
summary: A prefix split policy where a restriction would do
when: {split_policy: {matches: '.*[.](Delimited)?KeyPrefixRegionSplitPolicy'}, hbase: {at_least: "2.5"}}
message: the prefix split policies are deprecated since 2.5
reason: >
  They also bring back the older size trigger. A split restriction trims split points in the same way
  under any policy, and covers manual splits too.
cure: Set hbase.regionserver.region.split_restriction.type to KeyPrefix or DelimitedKeyPrefix instead.
failing: |
  table: t
  options:
    split_policy: org.apache.hadoop.hbase.regionserver.KeyPrefixRegionSplitPolicy
    metadata: {KeyPrefixRegionSplitPolicy.prefix_length: 8}
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  options:
    metadata:
      hbase.regionserver.region.split_restriction.type: KeyPrefix
      hbase.regionserver.region.split_restriction.prefix_length: 8
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: "table: t", passes: "table: t\nhbase: \"2.4\"", fails: "table: t\nhbase: \"2.5\""}
