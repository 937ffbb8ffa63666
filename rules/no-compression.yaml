id: no-compression
severity: warning
summary: A family with no compression
thresholds:
  size: 1GB  # A table known to stay smaller passes.
when: {compression: NONE}
unless: {any: [{size: {below: $size}}, {compression_compact: {set: true}}, {is_mob: true}]}
once_per_table: true
message: family `{family}` is stored uncompressed
proof: the table will take about {disk_size} on disk, and as much again for each replica
reason: >
  HBase compresses nothing unless asked. Cells repeat their row key and names, so they compress well, and
  each stored byte is replicated.
cure: Set COMPRESSION to SNAPPY or LZ4, unless the values are compressed already.
failing: |
  table: t
  families: {d: {}}
passing: |
  table: t
  families: {d: {compression: SNAPPY}}
near_misses:
  - replace: "table: t"
    passes: "table: t\nworkload: {rows: 9e5, row_bytes: 1KB}"
    fails: "table: t\nworkload: {rows: 1.1e6, row_bytes: 1KB}"
  - {replace: "{}", passes: "{is_mob: true}"}
