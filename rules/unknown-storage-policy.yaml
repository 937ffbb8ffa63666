id: unknown-storage-policy
severity: warning
summary: A storage policy that HDFS does not have
when:
  storage_policy:
    set: true
    not: [NONE, HOT, WARM, COLD, ONE_SSD, ALL_SSD, LAZY_PERSIST, PROVIDED, ALL_NVDIMM]
message: HDFS has no storage policy `{storage_policy}`
reason: >
  HBase does not check the name when it creates the table. The files then stay under the default policy,
  with a line in the log.
cure: Use HOT, WARM, COLD, ONE_SSD, ALL_SSD or LAZY_PERSIST.
failing: |
  table: t
  families: {d: {compression: SNAPPY, storage_policy: SSD}}
passing: |
  table: t
  families: {d: {compression: SNAPPY, storage_policy: ALL_SSD}}
near_misses:
  - {replace: SSD, passes: ONE_SSD, fails: ONESSD}
