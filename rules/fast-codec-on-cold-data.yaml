id: fast-codec-on-cold-data
severity: note
summary: SNAPPY or LZ4 on data that is seldom read
thresholds:
  gigabytes: 100  # Without `access`, data is cold from this size,
  reads_per_second: 1  # and below this rate.
reason: These codecs give up size for speed. Data that is kept long and seldom read costs mostly disk.
cure: Use ZSTD where the cluster has it, or else GZ.
failing: |
  table: t
  families: {d: {compression: SNAPPY}}
  workload: {access: cold}
passing: |
  table: t
  families: {d: {compression: GZ}}
  workload: {access: cold}
near_misses:
  - replace: "workload: {access: cold}"
    passes: "row_key: [id]\nworkload: {rows: 9e7, row_bytes: 1KB}\nqueries: {one: {equals: [id], per_second: 0.9}}"
    fails: "row_key: [id]\nworkload: {rows: 1.1e8, row_bytes: 1KB}\nqueries: {one: {equals: [id], per_second: 0.9}}"
  - replace: "workload: {access: cold}"
    passes: "row_key: [id]\nworkload: {rows: 1.1e8, row_bytes: 1KB}\nqueries: {one: {equals: [id], per_second: 1}}"
