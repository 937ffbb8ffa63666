id: prefix-tree
severity: warning
summary: An encoding that HBase 2 cannot read
when: {data_block_encoding: PREFIX_TREE, hbase: {below: "2.0"}}
message: the files of `{family}` will block an upgrade to HBase 2
reason: PREFIX_TREE was removed in 2.0. Every file written with it has to be rewritten before the upgrade.
cure: Use FAST_DIFF or ROW_INDEX_V1.
failing: |
  table: t
  hbase: "1.4"
  families: {d: {compression: SNAPPY, data_block_encoding: PREFIX_TREE}}
passing: |
  table: t
  hbase: "1.4"
  families: {d: {compression: SNAPPY, data_block_encoding: FAST_DIFF}}
