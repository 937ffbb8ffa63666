id: split-parameter
severity: error
summary: A prefix policy or restriction without a usable parameter
reason: >
  The table is created all the same. Each region server logs an error and splits anywhere, so rows that
  share a prefix end up in different regions.
cure: Set the length or the delimiter in the table's METADATA.
failing: |
  table: t
  hbase: "2.4"
  options:
    split_policy: org.apache.hadoop.hbase.regionserver.KeyPrefixRegionSplitPolicy
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  hbase: "2.4"
  options:
    split_policy: org.apache.hadoop.hbase.regionserver.KeyPrefixRegionSplitPolicy
    metadata: {KeyPrefixRegionSplitPolicy.prefix_length: 8}
  families: {d: {compression: SNAPPY}}
