id: no-compression
severity: warning
summary: A family with no compression
thresholds:
  gigabytes: 1  # A table known to stay smaller passes.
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
