id: small-flush-size
severity: warning
summary: Memstores that flush tiny files
thresholds:
  size: 16MB
when: {memstore_flushsize: {below: $size, at_least: 1MB}}
message: a flush every {memstore_flushsize} makes many small files to compact
reason: >
  Small files are rewritten many times over, and writes block when a memstore reaches four times its flush
  size.
cure: Leave MEMSTORE_FLUSHSIZE at its default of 128 MB.
failing: |
  table: t
  options: {memstore_flushsize: 2MB}
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  options: {memstore_flushsize: 128MB}
  families: {d: {compression: SNAPPY}}
near_misses:
  - {replace: 2MB, passes: 16MB, fails: 15MB}
