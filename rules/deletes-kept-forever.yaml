id: deletes-kept-forever
severity: note
summary: KEEP_DELETED_CELLS with no TTL
when: {keep_deleted_cells: ["TRUE", TTL], ttl: forever}
once_per_table: true
message: a delete never frees space in `{family}`
reason: >
  Deleted cells stay until the TTL passes or newer versions push them out, and a read of an earlier time
  range still returns them.
cure: Add a TTL, unless deleted data is meant to stay.
failing: |
  table: t
  families: {d: {compression: SNAPPY, keep_deleted_cells: true}}
passing: |
  table: t
  families: {d: {compression: SNAPPY, keep_deleted_cells: true, ttl: 1y}}
near_misses:
  - {replace: "true", passes: "false", fails: TTL}
