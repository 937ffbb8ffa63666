id: compaction-off
severity: warning
summary: A table that is never compacted
when: {compaction_enabled: false}
message: store files pile up, and overwritten cells are never removed
reason: >
  Each flush adds a file that reads have to consult. Turning compaction off is for the length of a load,
  not for good.
cure: >
  Leave COMPACTION_ENABLED out; to schedule major compactions yourself, set hbase.hregion.majorcompaction
  to 0.
failing: |
  table: t
  options: {compaction_enabled: false}
  families: {d: {compression: SNAPPY}}
passing: |
  table: t
  options: {compaction_enabled: true}
  families: {d: {compression: SNAPPY}}
