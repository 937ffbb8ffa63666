id: codec-needs-setup
severity: note
summary: A codec that a stock cluster lacks
reason: >
  ZSTD, LZO and LZMA need a library or a setting on every server. Without it the master refuses the table,
  or its regions fail to open.
cure: Try it on each server with `hbase org.apache.hadoop.hbase.util.CompressionTest`.
failing: |
  table: t
  families: {d: {compression: ZSTD}}
passing: |
  table: t
  families: {d: {compression: LZ4}}
near_misses:
  - {replace: ZSTD, passes: GZ, fails: LZO}
