id: namespace-quota
severity: warning
summary: More tables or regions than the namespace's quota
reason: >
  Where `hbase.quota.enabled` is set, the master refuses the table that passes the quota. Elsewhere the quota does
  nothing.
cure: Raise the quota, or create fewer tables or regions.
language: shell
failing: |
  create_namespace 'ods', {'hbase.namespace.quota.maxregions' => '10'}
  create 'ods:t', 'f', {NUMREGIONS => 16, SPLITALGO => 'HexStringSplit'}
passing: |
  create_namespace 'ods', {'hbase.namespace.quota.maxregions' => '16'}
  create 'ods:t', 'f', {NUMREGIONS => 16, SPLITALGO => 'HexStringSplit'}
near_misses:
  - {replace: "NUMREGIONS => 16", passes: "NUMREGIONS => 10", fails: "NUMREGIONS => 11"}
